package dev.airdock.server.console.notes;

import dev.airdock.api.Chart;
import dev.airdock.api.ResultTable;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aggregates a table by a chart's keys and groups. {@code count} counts rows; the rest skip what is no number. */
final class Pivot {
    private static final int MOST_KEYS = 5_000;

    private Pivot() {}

    static Drawing of(ResultTable table, Chart chart) {
        Function<List<String>, String> key = Drawing.label(table, chart.keys());
        List<List<String>> rows = table.rows(0).toList();
        List<String> allKeys = rows.stream().map(key).distinct().toList();
        boolean numbers = Cells.areNumbers(allKeys.stream());
        List<String> keys =
                (numbers ? byValue(allKeys) : allKeys.stream()).limit(MOST_KEYS).toList();
        Set<String> drawn = new HashSet<>(keys);
        // A missing key has no place on a scale, so it takes an axis of labels to show its rows.
        boolean measured = (chart.type() == Chart.Type.LINE || chart.type() == Chart.Type.AREA)
                && keys.stream().allMatch(label -> Cells.number(label).isPresent());

        Map<String, List<List<String>>> groups = rows.stream()
                .filter(row -> drawn.contains(key.apply(row)))
                .collect(Collectors.groupingBy(
                        Drawing.label(table, chart.groups()), LinkedHashMap::new, Collectors.toList()));
        List<Drawing.Series> series = groups.entrySet().stream()
                .flatMap(group -> chart.values().stream().map(value -> Map.entry(group, value)))
                .limit(Drawing.MOST_SERIES)
                .map(pair -> {
                    Chart.Value value = pair.getValue();
                    Map<String, DoubleSummaryStatistics> totals =
                            totals(table, pair.getKey().getValue(), key, value);
                    List<Drawing.Point> points = IntStream.range(0, keys.size())
                            .mapToObj(place -> new Drawing.Point(
                                    measured ? Cells.number(keys.get(place)).orElseThrow() : place,
                                    aggregate(totals.get(keys.get(place)), value.aggregation()),
                                    null))
                            .toList();
                    return new Drawing.Series(name(chart, pair.getKey().getKey(), value), points);
                })
                .toList();

        String omittedKeys = Drawing.omitted(keys.size(), allKeys.size(), "keys");
        String omittedSeries =
                Drawing.omitted(series.size(), groups.size() * chart.values().size(), "series");
        return new Drawing(
                chart.type(),
                chart.stacked(),
                new Drawing.Axis(String.join(" · ", chart.keys()), measured ? null : keys),
                new Drawing.Axis(
                        chart.values().size() == 1 ? name(chart.values().get(0)) : "", null),
                series,
                Drawing.together(omittedKeys, omittedSeries));
    }

    /** Missing values come last. */
    private static Stream<String> byValue(List<String> numbers) {
        return numbers.stream()
                .map(number -> Map.entry(Cells.number(number).orElse(Double.POSITIVE_INFINITY), number))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue);
    }

    private static Map<String, DoubleSummaryStatistics> totals(
            ResultTable table, List<List<String>> rows, Function<List<String>, String> key, Chart.Value value) {
        int column = table.columns().indexOf(value.column());
        Map<String, DoubleSummaryStatistics> totals = new HashMap<>();
        for (List<String> row : rows) {
            (value.aggregation() == Chart.Aggregation.COUNT ? OptionalDouble.of(1) : Cells.number(row.get(column)))
                    .ifPresent(number -> totals.computeIfAbsent(key.apply(row), label -> new DoubleSummaryStatistics())
                            .accept(number));
        }
        return totals;
    }

    private static @Nullable Double aggregate(@Nullable DoubleSummaryStatistics total, Chart.Aggregation how) {
        if (total == null) {
            return null;
        }
        return switch (how) {
            case SUM, COUNT -> total.getSum();
            case AVG -> total.getAverage();
            case MIN -> total.getMin();
            case MAX -> total.getMax();
        };
    }

    private static String name(Chart chart, String group, Chart.Value value) {
        if (chart.groups().isEmpty()) {
            return name(value);
        }
        return chart.values().size() == 1 ? group : group + " · " + name(value);
    }

    /** A query has mostly summed already, so a sum goes by the column's name alone. */
    private static String name(Chart.Value value) {
        return value.aggregation() == Chart.Aggregation.SUM
                ? value.column()
                : value.aggregation() + "(" + value.column() + ")";
    }
}

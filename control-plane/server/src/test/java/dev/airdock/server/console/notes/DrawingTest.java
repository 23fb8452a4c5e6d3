package dev.airdock.server.console.notes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.api.Chart;
import dev.airdock.api.Chart.Aggregation;
import dev.airdock.api.Chart.Value;
import dev.airdock.api.ResultTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawingTest {
    private static final ResultTable TABLE = ResultTable.parse("""
            day\tshop\tn
            10\ta\t4
            9\ta\t1
            9\ta\tnull
            9\ta\t2
            9\tb\t7
            """);

    @Test
    void countsRowsAndOtherwiseAggregatesOnlyNumbers() {
        List<Value> all =
                Stream.of(Aggregation.values()).map(how -> new Value("n", how)).toList();

        Drawing drawing = Pivot.of(TABLE, new Chart(Chart.Type.BAR, List.of("shop"), List.of(), all, false));

        assertThat(text(drawing))
                .containsExactly(
                        "n [7.0, 7.0]",
                        "count(n) [4.0, 1.0]",
                        "avg(n) [" + 7 / 3.0 + ", 7.0]",
                        "min(n) [1.0, 7.0]",
                        "max(n) [4.0, 7.0]");
    }

    @Test
    void ordersNumericKeysByValueAndLeavesAGapWhereAGroupHasNoRow() {
        Drawing bars = Pivot.of(TABLE, byDayAndShop(Chart.Type.BAR));
        Drawing lines = Pivot.of(TABLE, byDayAndShop(Chart.Type.LINE));

        assertThat(bars.x().labels()).containsExactly("9", "10");
        assertThat(text(bars)).containsExactly("a [3.0, 4.0]", "b [7.0, null]");
        assertThat(lines.x().labels()).isNull();
        assertThat(lines.series().get(0).points()).extracting(Drawing.Point::x).containsExactly(9.0, 10.0);
    }

    @Test
    void aMissingKeyComesAfterTheNumbersWhichStayInOrder() {
        ResultTable table = ResultTable.parse("day\tshop\tn\n10\ta\t1\nnull\ta\t2\n9\ta\t3\n");

        Drawing lines = Pivot.of(table, byDayAndShop(Chart.Type.LINE));

        assertThat(lines.x().labels()).containsExactly("9", "10", "null");
        assertThat(text(lines)).containsExactly("a [3.0, 1.0, 2.0]");
    }

    @Test
    void aKeyIsMeasuredWhateverSpacePadsIt() {
        ResultTable table = ResultTable.parse("day\tshop\tn\n" + Character.toString(0x3000) + "9\ta\t1\n");

        Drawing lines = Pivot.of(table, byDayAndShop(Chart.Type.LINE));

        assertThat(lines.series().get(0).points()).extracting(Drawing.Point::x).containsExactly(9.0);
    }

    @Test
    void aScatterChartDrawsEachRowThatHasBothCoordinates() {
        assertThat(text(Scatter.of(TABLE, byDayAndShop(Chart.Type.SCATTER))))
                .containsExactly("a [4.0, 1.0, 2.0]", "b [7.0]");
    }

    @Test
    void saysWhatItLeavesOut() {
        String rows = IntStream.range(0, 11_000)
                .mapToObj(n -> n + "\ts" + n + "\t1\n")
                .collect(Collectors.joining());

        ResultTable table = ResultTable.parse("day\tshop\tn\n" + rows);

        assertThat(Pivot.of(table, byDayAndShop(Chart.Type.BAR)).omitted())
                .contains("5,000 of 11,000 keys", "40 of 5,000 series");
        assertThat(Scatter.of(table, byDayAndShop(Chart.Type.SCATTER)).omitted())
                .contains("10,000 of 11,000 rows", "40 of 10,000 series");
    }

    private static Chart byDayAndShop(Chart.Type type) {
        return new Chart(type, List.of("day"), List.of("shop"), List.of(new Value("n", Aggregation.SUM)), false);
    }

    private static List<String> text(Drawing drawing) {
        return drawing.series().stream()
                .map(series -> series.label() + " "
                        + series.points().stream().map(Drawing.Point::y).toList())
                .toList();
    }
}

package dev.airdock.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns. A column of numbers is aligned on the right. */
public final class Table {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?|-");
    private static final Pattern LINE_BREAKING = Pattern.compile("[\\n\\t]+");

    private final List<List<String>> rows = new ArrayList<>();
    private final int headerRows;

    /** With no headers, the table starts at its first row. */
    public Table(String... headers) {
        headerRows = headers.length == 0 ? 0 : 1;
        if (headerRows == 1) {
            row((Object[]) headers);
        }
    }

    public Table row(@Nullable Object... cells) {
        rows.add(Arrays.stream(cells).map(Table::cell).toList());
        return this;
    }

    @Override
    public String toString() {
        List<Column> columns = IntStream.range(
                        0, rows.stream().mapToInt(List::size).max().orElse(0))
                .mapToObj(this::column)
                .toList();
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(index -> columns.get(index).pad(row.get(index)))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .collect(Collectors.joining("\n"));
    }

    private Column column(int index) {
        List<String> cells = rows.stream()
                .map(row -> index < row.size() ? row.get(index) : "")
                .toList();
        return new Column(
                cells.stream().mapToInt(Table::width).max().orElse(0),
                cells.stream().skip(headerRows).allMatch(NUMBER.asMatchPredicate()));
    }

    private static String cell(@Nullable Object value) {
        return value == null
                ? "-"
                : LINE_BREAKING.matcher(Text.safe(value.toString())).replaceAll(" ");
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }

    private record Column(int width, boolean numeric) {
        String pad(String cell) {
            String padding = " ".repeat(width - Table.width(cell));
            return numeric ? padding + cell : cell + padding;
        }
    }
}

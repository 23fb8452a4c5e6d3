package dev.airdock.system.bench.fleet;

import dev.airdock.system.bench.Sql;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Copies the rows of a cluster that the control plane has made, under new ids and names, and seals their secrets anew. */
final class ClusterCopier {

    private static final Set<String> FILLED_IN = Set.of("operation.position", "agent.answering", "agent.ailing");

    /** A value of the original, with the names in it that a copy has others for. */
    private record Cell(String text, boolean sealed, List<String> names) {}

    /** The first cell of each row is its key. */
    private record Table(String insert, List<List<Cell>> rows) {}

    private final Connection database;
    private final Sealer sealer;
    private final String name;
    private final List<String> nodeIds;
    private final List<String> ids = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();

    ClusterCopier(Connection database, Sealer sealer, String name) throws SQLException, GeneralSecurityException {
        this.database = database;
        this.sealer = sealer;
        this.name = name;
        String id = Sql.column(database, "select id from cluster where name = '" + name + "'")
                .get(0);
        String ofCluster = "cluster_id = '" + id + "'";
        nodeIds = Sql.column(database, "select id from node where " + ofCluster);
        ids.add(id);
        ids.addAll(nodeIds);
        ids.addAll(Sql.column(database, "select id from operation where " + ofCluster));
        read("operation", ofCluster);
        read("cluster", "id = '" + id + "'");
        read("node", ofCluster);
        read("agent", ofCluster);
    }

    /** Returns the new nodes, each with its original. Their agents have yet to connect. */
    Map<UUID, UUID> copyAs(List<String> clusters) throws SQLException, GeneralSecurityException {
        Map<UUID, UUID> originals = new HashMap<>();
        List<Map<String, String>> renamings = new ArrayList<>();
        for (String cluster : clusters) {
            Map<String, String> renamed = new HashMap<>(Map.of(name, cluster));
            ids.forEach(id -> renamed.put(id, UUID.randomUUID().toString()));
            nodeIds.forEach(id -> originals.put(UUID.fromString(renamed.get(id)), UUID.fromString(id)));
            renamings.add(renamed);
        }
        database.setAutoCommit(false);
        for (Table table : tables) {
            try (PreparedStatement insert = database.prepareStatement(table.insert())) {
                for (Map<String, String> renamed : renamings) {
                    for (List<Cell> row : table.rows()) {
                        bind(insert, row, renamed);
                    }
                }
                insert.executeBatch();
            }
        }
        database.setAutoCommit(true);
        return originals;
    }

    private void bind(PreparedStatement insert, List<Cell> row, Map<String, String> renamed)
            throws SQLException, GeneralSecurityException {
        for (int i = 0; i < row.size(); i++) {
            Cell cell = row.get(i);
            String text = cell.text();
            for (String old : cell.names()) {
                text = text.replace(old, renamed.get(old));
            }
            if (cell.sealed()) {
                insert.setBytes(i + 1, sealer.seal(text, renamed.get(row.get(0).text())));
            } else {
                insert.setObject(i + 1, text, Types.OTHER);
            }
        }
        insert.addBatch();
    }

    private void read(String table, String condition) throws SQLException, GeneralSecurityException {
        try (Statement statement = database.createStatement();
                ResultSet row = statement.executeQuery("select * from " + table + " where " + condition)) {
            ResultSetMetaData meta = row.getMetaData();
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= meta.getColumnCount(); i++) {
                if (!FILLED_IN.contains(table + "." + meta.getColumnName(i))) {
                    columns.add(meta.getColumnName(i));
                }
            }
            List<List<Cell>> rows = new ArrayList<>();
            while (row.next()) {
                List<Cell> cells = new ArrayList<>();
                for (String column : columns) {
                    cells.add(cell(row, column));
                }
                rows.add(cells);
            }
            String marks = String.join(",", Collections.nCopies(columns.size(), "?"));
            tables.add(new Table(
                    "insert into %s (%s) values (%s)".formatted(table, String.join(",", columns), marks), rows));
        }
    }

    private Cell cell(ResultSet row, String column) throws SQLException, GeneralSecurityException {
        if (row.getObject(column) == null || column.equals("connection_id")) {
            return new Cell(null, false, List.of());
        }
        boolean sealed = column.startsWith("sealed_");
        String text = sealed ? sealer.open(row.getBytes(column), row.getString(1)) : row.getString(column);
        List<String> names = new ArrayList<>(ids);
        names.add(name);
        names.removeIf(old -> !text.contains(old));
        return new Cell(text, sealed, names);
    }
}

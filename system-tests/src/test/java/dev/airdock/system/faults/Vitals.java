package dev.airdock.system.faults;

import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All that could leak from an installation, by name. */
final class Vitals {
    private static final String ROWS = """
            select 'rows of ' || relname, (xpath('//n/text()',
                query_to_xml(format('select count(*) as n from %I.%I', schemaname, relname), false, true, '')))[1]::text
            from pg_stat_user_tables where relid not in (select inhrelid from pg_inherits)
            union all
            select 'connections to the database', count(*)::text from pg_stat_activity where backend_type = 'client backend'""";

    private Vitals() {}

    static Map<String, Long> of(Installation airdock, Map<String, Long> jvms) throws IOException, SQLException {
        Map<String, Long> vitals = new TreeMap<>();
        for (Map.Entry<String, Long> jvm : jvms.entrySet()) {
            ProcessHandle process = ProcessHandle.of(jvm.getValue()).orElseThrow();
            vitals.put("MiB of live heap in " + jvm.getKey(), liveHeap(process) >> 20);
            vitals.put("MiB resident in " + jvm.getKey(), status(process, "VmRSS") >> 10);
            vitals.put("threads of " + jvm.getKey(), status(process, "Threads"));
            vitals.put("files and sockets of " + jvm.getKey(), (long)
                    new File("/proc/" + process.pid() + "/fd").list().length);
        }
        vitals.put("processes", (long) airdock.processes().size());
        try (Connection database = Server.connect(airdock.json("embedded.json"), "postgres");
                Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery(ROWS)) {
            while (rows.next()) {
                vitals.put(rows.getString(1), Long.valueOf(rows.getString(2)));
            }
        }
        return vitals;
    }

    /** The histogram collects the garbage first, and its last line has the total. */
    private static long liveHeap(ProcessHandle jvm) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        List<String> lines = new ProcessBuilder(jcmd, Long.toString(jvm.pid()), "GC.class_histogram")
                .start()
                .inputReader()
                .lines()
                .toList();
        return Long.parseLong(lines.get(lines.size() - 1).replaceFirst("Total +\\d+ +", ""));
    }

    private static long status(ProcessHandle process, String figure) {
        return Long.parseLong(Linux.read(process, "status").replaceFirst("(?s).*\n" + figure + ":\\s+(\\d+).*", "$1"));
    }
}

package dev.airdock.cli.terminal;

import java.util.Locale;

/** How far something long has come: one line that is redrawn for a person, and a line for each quarter in a log. */
public final class ProgressBar {

    private static final int WIDTH = 24;
    private static final String CLEAR_LINE = "\r\033[K";

    private final Terminal terminal;
    private String shown = "";

    public ProgressBar(Terminal terminal) {
        this.terminal = terminal;
    }

    public void show(String label, int percent, String detail) {
        int filled = WIDTH * Math.max(0, Math.min(percent, 100)) / 100;
        String line = Text.safe(String.format(
                Locale.ROOT,
                "%s  [%s%s] %3d%%  %s",
                label,
                "#".repeat(filled),
                "-".repeat(WIDTH - filled),
                percent,
                detail));
        String news = terminal.interactive() ? line : label + percent / 25;
        if (!news.equals(shown)) {
            terminal.err().print(terminal.interactive() ? CLEAR_LINE + line : line + "\n");
            terminal.err().flush();
            shown = news;
        }
    }

    /** Makes way for other lines. */
    public void clear() {
        if (terminal.interactive() && !shown.isEmpty()) {
            terminal.err().print(CLEAR_LINE);
            terminal.err().flush();
            shown = "";
        }
    }
}

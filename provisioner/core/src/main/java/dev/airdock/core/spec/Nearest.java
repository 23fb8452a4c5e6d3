package dev.airdock.core.spec;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses what a mistyped word was meant to be. */
public final class Nearest {
    private static final int FEW = 8;

    private Nearest() {}

    static String to(String typed, Collection<String> known) {
        String word = Field.shorten(typed).toLowerCase(Locale.ROOT);
        return Collections.min(
                known,
                Comparator.comparing((String candidate) -> distance(word, candidate.toLowerCase(Locale.ROOT)))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** The fix for a word that is not among the known ones. */
    public static String fix(String typed, Collection<String> known) {
        String guess = "Did you mean \"" + to(typed, known) + "\"?";
        return known.size() > FEW ? guess : guess + " The choices are " + String.join(", ", known) + ".";
    }

    /** A word that is part of the other, as "type" is of "instanceType", is nearer than its length suggests. */
    private static int distance(String word, String candidate) {
        int edits = LevenshteinDistance.getDefaultInstance().apply(word, candidate);
        return word.length() > 3 && candidate.contains(word) ? Math.min(edits, 2) : edits;
    }
}

package dev.airdock.system.ec2;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An answer from AWS. moto writes EC2's XML without attributes or white space, so plain patterns can read it. */
record Reply(int status, String body) {
    /** The connection breaks instead. */
    static final Reply LOST = new Reply(0, "");

    private static final Pattern ITEM_EDGE = Pattern.compile("</?item>");

    static Reply error(int status, String code, String message) {
        return new Reply(
                status,
                "<Response><Errors><Error><Code>%s</Code><Message>%s</Message></Error></Errors><RequestID>%s</RequestID></Response>"
                        .formatted(code, message, UUID.randomUUID()));
    }

    /** The text of the first element of that name, or nothing. */
    static String text(String xml, String element) {
        Matcher found =
                Pattern.compile("<" + element + ">(.*?)</" + element + ">").matcher(xml);
        return found.find() ? found.group(1) : "";
    }

    static String set(String xml, String element, String content) {
        return xml.replaceFirst(
                "<" + element + ">.*?</" + element + ">", "<" + element + ">" + content + "</" + element + ">");
    }

    static boolean isTerminated(String instance) {
        return text(instance, "instanceState").contains("terminated");
    }

    boolean succeeded() {
        return status == 200;
    }

    /** The outermost items of a listing. For instances these are reservations, of one instance each. */
    List<String> items() {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (Matcher edge = ITEM_EDGE.matcher(body); edge.find(); ) {
            if (edge.group().equals("<item>")) {
                start = depth++ == 0 ? edge.start() : start;
            } else if (--depth == 0) {
                items.add(body.substring(start, edge.end()));
            }
        }
        return items;
    }

    Reply withItems(List<String> items) {
        return new Reply(
                status, body.replaceFirst("(?s)<item>.*</item>", Matcher.quoteReplacement(String.join("", items))));
    }

    /** An item that is changed to nothing is left out. */
    Reply changeItems(UnaryOperator<String> change) {
        return withItems(items().stream().map(change).toList());
    }

    Reply withNextToken(String token) {
        return new Reply(status, body.replaceFirst("</\\w+>\\s*$", "<nextToken>" + token + "</nextToken>$0"));
    }
}

package dev.airdock.agent.probes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.protocol.Login;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A page of JSON that an engine on this node serves. It is asked for in HTTP/1.0, whose body is all that follows the
 * headers. The JDK's client would take a fifth of an idle agent's time, and an interrupt does not end its older one.
 */
public final class JsonPage {
    private static final int END_OF_HEADERS = 0x0D0A0D0A;
    private static final int VERSION_LENGTH = "HTTP/1.0 ".length();

    /** Far more than an engine says. Notebook code can take a port, and must not fill the agent's heap from it. */
    private static final int MOST_BYTES = 8 << 20;

    private interface Body<T> {
        T read(InputStream content) throws IOException;
    }

    private final URI uri;
    private final byte[] request;

    JsonPage(URI uri) {
        this(uri, "");
    }

    public JsonPage(URI uri, Login login) {
        this(uri, "Authorization: Basic " + encoded(login) + "\r\n");
    }

    private JsonPage(URI uri, String headers) {
        this.uri = uri;
        URI ascii = URI.create(uri.toASCIIString());
        String target = ascii.getRawPath() + (ascii.getRawQuery() == null ? "" : "?" + ascii.getRawQuery());
        request = ("GET " + target + " HTTP/1.0\r\nHost: " + uri.getAuthority() + "\r\n" + headers + "\r\n")
                .getBytes(ISO_8859_1);
    }

    /** An interrupt ends the wait and the request. */
    JsonNode read() throws IOException, InterruptedException {
        byte[] page = get(Duration.ZERO, content -> content.readNBytes(MOST_BYTES));
        return JsonMapper.shared().readTree(page);
    }

    /** Asks for the page, of any size, and keeps none of it. It gives up on a silence that is longer than the limit. */
    public void visit(Duration limit) throws IOException, InterruptedException {
        get(limit, content -> content.transferTo(OutputStream.nullOutputStream()));
    }

    private <T> T get(Duration limit, Body<T> body) throws IOException, InterruptedException {
        try (SocketChannel channel = SocketChannel.open(new InetSocketAddress(uri.getHost(), uri.getPort()))) {
            channel.socket().setSoTimeout((int) limit.toMillis());
            channel.socket().getOutputStream().write(request);
            InputStream reply = new BufferedInputStream(channel.socket().getInputStream());
            String status = status(reply);
            if (!status.equals("200")) {
                throw new IOException(uri + " answered " + status);
            }
            return body.read(reply);
        } catch (ConnectException e) {
            throw new IOException("nothing listens at " + uri.getAuthority(), e);
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw e;
        }
    }

    /** Leaves the reply at the start of its body. */
    private static String status(InputStream reply) throws IOException {
        reply.skipNBytes(VERSION_LENGTH);
        String status = new String(reply.readNBytes(3), ISO_8859_1);
        int lastFour = 0;
        while (lastFour != END_OF_HEADERS) {
            int next = reply.read();
            if (next < 0) {
                throw new EOFException("The reply ended in its headers");
            }
            lastFour = lastFour << 8 | next;
        }
        return status;
    }

    private static String encoded(Login login) {
        return Base64.getEncoder()
                .encodeToString((login.user() + ":" + login.password().reveal()).getBytes(UTF_8));
    }
}

package dev.airdock.server.runtimes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.core.operations.RefusedException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Apache's distribution folder: archives from any mirror, and checksums from the one copy that is trusted. */
@Component
class Apache {

    static final Pattern SHA_512 = Pattern.compile("\\b\\p{XDigit}{128}\\b");

    private static final int SILENCE_MILLIS = 30_000;

    private final RuntimeSettings settings;

    Apache(RuntimeSettings settings) {
        this.settings = settings;
    }

    /** The checksum that the administrator pinned, or else the one that Apache publishes. */
    String sha512(Distribution distribution) throws IOException {
        String pinned = settings.release(distribution).sha512();
        if (pinned != null) {
            return pinned;
        }
        URI address = below(settings.checksums(), settings.archive(distribution) + ".sha512");
        String fix = " Where Apache is out of reach, set airdock.runtimes." + distribution.runtime
                + ".sha512, or give the install --sha512.";
        try (InputStream file = open(address).content()) {
            Matcher published = SHA_512.matcher(new String(file.readNBytes(4096), UTF_8));
            if (!published.find()) {
                throw new RefusedException(address + " holds no SHA-512." + fix);
            }
            return published.group();
        } catch (FileNotFoundException e) {
            throw new RefusedException("There is no checksum at " + address + "." + fix, e);
        } catch (IOException e) {
            throw new IOException("Cannot read " + address + " (" + e + ")." + fix, e);
        }
    }

    /** Opens the archive on the first mirror that has it. Most drop a release once there is a newer one. */
    Transfer archive(Distribution distribution) throws IOException {
        List<URI> addresses = settings.mirrors().stream()
                .map(mirror -> below(mirror, settings.archive(distribution)))
                .toList();
        String fix = " Check airdock.runtimes.mirrors, or run `airdock runtimes install " + distribution.runtime
                + " --file FILE`.";
        IOException unreachable = null;
        for (URI address : addresses) {
            try {
                return open(address);
            } catch (FileNotFoundException absent) {
                // The next may have it.
            } catch (IOException e) {
                unreachable = new IOException("Cannot download " + address + " (" + e + ")." + fix, e);
            }
        }
        if (unreachable != null) {
            throw unreachable;
        }
        throw new RefusedException("No mirror has the archive: " + addresses + "." + fix);
    }

    /** Unlike HttpClient, this gives up on a body that stalls. It follows no redirect from https to http. */
    private static Transfer open(URI address) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
        connection.setConnectTimeout(SILENCE_MILLIS);
        connection.setReadTimeout(SILENCE_MILLIS);
        InputStream content = connection.getInputStream();
        if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
            content.close();
            throw new IOException("HTTP " + connection.getResponseCode());
        }
        return new Transfer(address.toString(), connection.getContentLengthLong(), content);
    }

    private static URI below(URI folder, String path) {
        return URI.create(folder.toString().replaceFirst("/*$", "/") + path);
    }
}

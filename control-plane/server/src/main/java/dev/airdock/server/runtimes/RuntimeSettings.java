package dev.airdock.server.runtimes;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.server.settings.BadSettingException;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where Apache's archives come from.
 *
 * @param directory where the built ones are, which storage reads
 * @param mirrors copies of Apache's distribution folder, asked in turn; none is trusted
 * @param checksums the copy whose {@code .sha512} files are believed
 * @param scratch a folder on disk, where an archive lies while it is checked and repacked
 * @param headlessOnEc2 whether EC2 clusters get the built runtimes alone
 */
@ConfigurationProperties(prefix = "airdock.runtimes", ignoreUnknownFields = false)
record RuntimeSettings(
        @Nullable String directory,

        @DefaultValue({"https://dlcdn.apache.org/", "https://archive.apache.org/dist/"})
        List<URI> mirrors,

        @DefaultValue("https://archive.apache.org/dist/") URI checksums,
        @DefaultValue Release zeppelin,
        @DefaultValue Release pyspark,
        @DefaultValue("/var/tmp") String scratch,
        boolean headlessOnEc2) {

    /**
     * The administrator's choice for one runtime.
     *
     * @param archive its path in Apache's distribution folder
     * @param sha512 a pinned checksum, which saves asking for the published one
     */
    record Release(@Nullable String archive, @Nullable String sha512) {

        Release {
            require(
                    archive == null || archive.matches("\\w[\\w./-]*"),
                    "airdock.runtimes.NAME.archive must be a path below the mirror, such as zeppelin/zeppelin-0.12.1/NAME.tgz.");
            require(
                    sha512 == null || Apache.SHA_512.matcher(sha512).matches(),
                    "airdock.runtimes.NAME.sha512 must be 128 hex digits.");
        }
    }

    RuntimeSettings {
        require(
                !mirrors.isEmpty()
                        && mirrors.stream().allMatch(mirror -> mirror.toString().matches("https?://.+")),
                "airdock.runtimes.mirrors must list http or https addresses.");
        require(
                checksums.toString().matches("https://.+|http://127(\\.\\d+){3}(:\\d+)?(/.*)?"),
                "airdock.runtimes.checksums must be an https address, since all trust in an archive rests on it.");
    }

    String archive(Distribution distribution) {
        return requireNonNullElse(release(distribution).archive(), distribution.archive);
    }

    Release release(Distribution distribution) {
        return distribution == Distribution.ZEPPELIN ? zeppelin : pyspark;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadSettingException(otherwise);
        }
    }
}

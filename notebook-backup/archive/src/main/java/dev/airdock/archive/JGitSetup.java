package dev.airdock.archive;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ConfigConstants;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.WindowCacheConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** JGit's settings for the whole process: a small heap, and nothing read from or written to the user's home. */
final class JGitSetup extends SystemReader.Delegate {
    private JGitSetup() {
        super(SystemReader.getInstance());
    }

    static synchronized void install() {
        if (!(SystemReader.getInstance() instanceof JGitSetup)) {
            SystemReader.setInstance(new JGitSetup());
            WindowCacheConfig cache = new WindowCacheConfig();
            cache.setStreamFileThreshold(2 << 20);
            cache.setPackedGitLimit(4 << 20);
            cache.setDeltaBaseCacheLimit(4 << 20);
            cache.install();
        }
    }

    @Override
    public FileBasedConfig openUserConfig(@Nullable Config parent, FS fs) {
        return new Fixed(fs);
    }

    @Override
    public FileBasedConfig openSystemConfig(@Nullable Config parent, FS fs) {
        return new Fixed(fs);
    }

    @Override
    public FileBasedConfig openJGitConfig(@Nullable Config parent, FS fs) {
        return new Fixed(fs);
    }

    /** Empty, but for a cautious answer on file times, which JGit would otherwise spend seconds measuring. */
    private static final class Fixed extends FileBasedConfig {
        Fixed(FS fs) {
            super(null, null, fs);
        }

        @Override
        public void load() {}

        @Override
        public boolean isOutdated() {
            return false;
        }

        @Override
        public long getTimeUnit(String section, String subsection, String name, long otherwise, TimeUnit unit) {
            return section.equals(ConfigConstants.CONFIG_FILESYSTEM_SECTION)
                    ? unit.convert(Duration.ofSeconds(2))
                    : otherwise;
        }
    }
}

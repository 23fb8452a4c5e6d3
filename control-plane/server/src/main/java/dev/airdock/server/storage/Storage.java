package dev.airdock.server.storage;

import dev.airdock.server.settings.BadSettingException;
import dev.airdock.store.BackupStore;
import dev.airdock.store.ObjectStore;
import dev.airdock.store.StoreSettings;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import software.amazon.awssdk.core.exception.SdkClientException;

@Configuration(proxyBeanMethods = false)
public class Storage {
    private static final String SECTION = "airdock.storage";

    public static StoreSettings settings(Binder binder) {
        if (binder.bind(SECTION + ".bucket", String.class).orElseGet(() -> "").isBlank()) {
            throw BadSettingException.missing(SECTION + ".bucket", "the name of an S3 bucket that exists");
        }
        StoreSettings settings = binder.bindOrCreate(
                SECTION,
                Bindable.of(StoreSettings.class),
                new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
        if ((settings.accessKey() == null) != (settings.secretKey() == null)) {
            throw new BadSettingException(
                    "Set both airdock.storage.access-key and secret-key, or neither for AWS's standard credentials.");
        }
        if (settings.endpoint() != null && !settings.endpoint().toString().matches("https?://.+")) {
            throw new BadSettingException("airdock.storage.endpoint must begin with https:// or http://.");
        }
        return settings;
    }

    @Bean
    ObjectStore objectStore(Environment environment) {
        ObjectStore store = new ObjectStore(settings(Binder.get(environment)));
        if (!environment.matchesProfiles("production")) {
            // An embedded S3 starts empty, at the same moment as the control plane.
            Failsafe.with(RetryPolicy.builder()
                            .handle(SdkClientException.class)
                            .withDelay(Duration.ofMillis(200))
                            .withMaxRetries(-1)
                            .withMaxDuration(Duration.ofMinutes(1))
                            .build())
                    .run(store::createBucketIfAbsent);
        }
        return store;
    }

    @Bean
    BackupStore backupStore(ObjectStore objects) {
        return new BackupStore(objects);
    }
}

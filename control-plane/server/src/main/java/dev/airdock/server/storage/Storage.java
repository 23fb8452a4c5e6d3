package dev.airdock.server.storage;

import dev.airdock.store.BackupStore;
import dev.airdock.store.ObjectStore;
import dev.airdock.store.StoreSettings;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import software.amazon.awssdk.core.exception.SdkClientException;

@Configuration(proxyBeanMethods = false)
class Storage {
    @Bean
    ObjectStore objectStore(Environment environment) {
        ObjectStore store =
                new ObjectStore(Binder.get(environment).bindOrCreate("airdock.storage", StoreSettings.class));
        // An embedded S3 starts at the same moment as the control plane.
        Failsafe.with(RetryPolicy.builder()
                        .handle(SdkClientException.class)
                        .withDelay(Duration.ofMillis(200))
                        .withMaxRetries(-1)
                        .withMaxDuration(Duration.ofMinutes(1))
                        .build())
                .run(store::createBucketIfAbsent);
        return store;
    }

    @Bean
    BackupStore backupStore(ObjectStore objects) {
        return new BackupStore(objects);
    }
}

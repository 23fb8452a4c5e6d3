package dev.airdock.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import jakarta.persistence.Entity;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.data.repository.Repository;

/** The lines of docs/architecture.md that Maven's modules cannot hold. */
class ArchitectureTest {
    private static final List<String> FEATURES = List.of(
            "settings",
            "clock",
            "http",
            "vault",
            "signals",
            "access",
            "idempotency",
            "operations",
            "storage",
            "runtimes",
            "agents",
            "clusters",
            "schedules",
            "files",
            "data",
            "supplies",
            "secrets",
            "libraries",
            "drivers",
            "notes",
            "transfers",
            "backups",
            "restores",
            "rescue",
            "repairs",
            "snapshots",
            "lifecycle",
            "runs",
            "noteruns",
            "jobs",
            "livy",
            "history",
            "examples",
            "healing",
            "elastic",
            "metrics",
            "logs",
            "costs",
            "notices",
            "health",
            "evidence",
            "advice",
            "status",
            "installation",
            "diagnostics",
            "gateway",
            "console",
            "production");

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.airdock");

    @Test
    void aFeatureDependsOnlyOnThoseBeforeIt() {
        String[] packages = FEATURES.stream()
                .map(name -> "dev.airdock.server." + name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage("dev.airdock.server.*..")
                .should()
                .resideInAnyPackage(packages)
                .check(MAIN);
        for (int i = 0; i < packages.length - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(packages[i])
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Arrays.copyOfRange(packages, i + 1, packages.length))
                    .check(MAIN);
        }
    }

    @Test
    void entitiesAndRepositoriesStayInTheirFeature() {
        classes()
                .that()
                .areAnnotatedWith(Entity.class)
                .or()
                .areAssignableTo(Repository.class)
                .should()
                .bePackagePrivate()
                .check(MAIN);
    }

    @Test
    void onlyTheServerKnowsSpringOrTheDatabase() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.airdock.server..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta.persistence..", "java.sql..")
                .check(MAIN);
    }

    @Test
    void coreTouchesNeitherTheWorldNorTheClock() {
        noClasses()
                .that()
                .resideInAPackage("dev.airdock.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net.http..", "java.util.concurrent..")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(MAIN);
    }

    @Test
    void packagesAreFeaturesWithoutCycles() {
        slices().matching("dev.airdock.(*).(*)..").should().beFreeOfCycles().check(MAIN);
        noClasses().should().resideInAnyPackage("..common..", "..util..").check(MAIN);
    }
}

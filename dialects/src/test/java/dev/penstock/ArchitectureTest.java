package dev.penstock;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What docs/architecture.md says of dependencies. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.penstock");
  private static final List<String> STAGES =
      List.of("plan", "expression", "resolve", "optimise", "print", "compile", "run", "write");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void noStageKnowsALaterOne() {
    for (int i = 0; i + 1 < STAGES.size(); i++) {
      String[] later =
          STAGES.subList(i + 1, STAGES.size()).stream()
              .map(stage -> "dev.penstock." + stage)
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("dev.penstock." + STAGES.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(MAIN);
    }
  }

  @Test
  void theApiShowsNoTypeOfCalciteOrJooq() {
    Set<String> api =
        Stream.of("", ".plan", ".options", ".dsl", ".type", ".schema", ".error")
            .map(name -> "dev.penstock" + name)
            .collect(Collectors.toSet());
    List<String> shown =
        MAIN.stream()
            .filter(type -> api.contains(type.getPackageName()))
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream())
            .map(JavaClass::getName)
            .toList();
    assertThat(shown)
        .contains(Flow.class.getName())
        .noneMatch(name -> name.startsWith("org.jooq") || name.startsWith("org.apache.calcite"));
  }
}

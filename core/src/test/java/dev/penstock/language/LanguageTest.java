package dev.penstock.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.match.text.Normalization;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LanguageTest {
  @ParameterizedTest
  @EnumSource(Language.class)
  void leavesANumberAlone(Language language) {
    assertThat(language.withoutStopWords(text -> text).apply("4711")).isEqualTo("4711");
    assertThat(language.stemming().apply("4711")).isEqualTo("4711");
  }

  @Test
  void dropsStopWordsInAnyCaseAndAsEarlierStepsLeftThem() {
    assertThat(Language.ENGLISH.withoutStopWords(text -> text).apply("The Bank  of Kent"))
        .isEqualTo("Bank Kent");
    assertThat(Language.GERMAN.withoutStopWords(Normalization.ACCENTS).apply("Haus fur Kunst"))
        .isEqualTo("Haus Kunst");
    assertThat(Language.TURKISH.withoutStopWords(text -> text).apply("tuz ve biber"))
        .isEqualTo("tuz biber");
  }

  @Test
  void stemsEachWord() {
    assertThat(Language.ENGLISH.stemming().apply("running shoes")).isEqualTo("run shoe");
    assertThat(Language.FRENCH.stemming().apply("chevaux")).isEqualTo("cheval");
  }
}

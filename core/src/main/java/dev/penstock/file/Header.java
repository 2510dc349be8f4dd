package dev.penstock.file;

import dev.penstock.plan.FileOptions;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;

/**
 * Tells the header from the titles above it. A row is passed over only on good evidence, since it
 * may be the header of a ragged table, and that has to be an error.
 */
final class Header {
  static final int SAMPLE_ROWS = 100;
  static final int SAMPLE_LENGTH = 1 << 20;

  private final List<List<String>> rows;
  private final int width;

  /** Takes the first rows of a file, blank ones included, as trimmed text. */
  Header(List<List<String>> rows) {
    this.rows = rows;
    this.width = commonestWidth(rows);
  }

  /** Returns the position of the table's first row, or -1 if all are blank. */
  int find(FileOptions options) {
    int first = 0;
    while (first < rows.size() && filled(rows.get(first)) == 0) {
      first++;
    }
    if (first == rows.size()) {
      return -1;
    }
    if (options.header() && options.skip() == null) {
      for (int at = first; at < rows.size(); at++) {
        if (rows.get(at).size() == width && !isSparse(rows.get(at))) {
          return at == first || followsTitles(at) ? at : first;
        }
      }
    }
    return first;
  }

  /** Returns how many rows speak for a table of several columns that starts at a position. */
  int agreeing(int from) {
    List<List<String>> body = below(from);
    int own = rows.get(from).size();
    if (own > 1) {
      return 1 + withWidth(body, own).size();
    }
    // Rows that all split alike, under one that does not, are ragged rather than a single column.
    return width > 1 && body.size() > 1 && withWidth(body, width).equals(body) ? 1 : 0;
  }

  private List<List<String>> below(int at) {
    return rows.stream().skip(at + 1L).filter(row -> filled(row) > 0).toList();
  }

  private static List<List<String>> withWidth(List<List<String>> rows, int width) {
    return rows.stream().filter(row -> row.size() == width).toList();
  }

  private boolean followsTitles(int at) {
    boolean allLone = true;
    boolean touching = false;
    boolean gap = false;
    for (int i = at - 1; i >= 0; i--) {
      List<String> row = rows.get(i);
      gap |= filled(row) == 0;
      if (filled(row) == 0 || row.get(0).startsWith("#")) {
        continue;
      }
      boolean lone = filled(row) == 1 && (width > 2 || !row.get(0).isEmpty());
      boolean groups = width > 2 && row.size() == width;
      if (!gap && !lone && !groups) {
        return false;
      }
      allLone &= lone;
      touching |= !gap;
    }
    List<String> names = rows.get(at);
    // Years may head the later columns of a table that stands clear of its title.
    int mustBeWords = allLone && gap && !touching ? 1 : width;
    if (names.stream().limit(mustBeWords).anyMatch(Header::isValue)) {
      return false;
    }
    List<List<String>> body = below(at);
    List<List<String>> regular = withWidth(body, width);
    if (regular.isEmpty() || 2 * regular.size() < body.size()) {
      return false;
    }
    boolean outweighsTitles = allLone && width > 2 && regular.equals(body) && body.size() > at;
    return !touching || outweighsTitles || hasColumnOfValues(regular);
  }

  private boolean hasColumnOfValues(List<List<String>> body) {
    for (int column = 0; column < width; column++) {
      int cell = column;
      List<String> texts = body.stream().map(r -> r.get(cell)).filter(t -> !t.isEmpty()).toList();
      if (!texts.isEmpty() && texts.stream().allMatch(Header::isValue)) {
        return true;
      }
    }
    return false;
  }

  /** Numbers, dates and times have digits and few letters; names have it the other way round. */
  private static boolean isValue(String text) {
    return text.chars().filter(Character::isDigit).count()
        > text.chars().filter(Character::isLetter).count();
  }

  private boolean isSparse(List<String> row) {
    return 2 * filled(row) <= width;
  }

  private static int filled(List<String> row) {
    return row.size() - Collections.frequency(row, "");
  }

  /** Of two widths that are equally common the later wins, as titles come first. */
  private static int commonestWidth(List<List<String>> rows) {
    var counts = new HashMap<Integer, Integer>();
    int commonest = 0;
    for (List<String> row : rows) {
      // A line that is not split says little: there may be more lines of titles than rows.
      if (filled(row) > 0 && row.size() > 1) {
        int count = counts.getOrDefault(row.size(), 0) + 1;
        counts.put(row.size(), count);
        commonest = count >= counts.getOrDefault(commonest, 0) ? row.size() : commonest;
      }
    }
    return Math.max(commonest, 1);
  }
}

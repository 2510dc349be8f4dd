package dev.penstock.routines;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.StringSubstitutor;

/** A function that measures two texts, {@code a} and {@code b}, in code points. */
public enum Routine {
  /**
   * Ukkonen's method: for each number of edits, how far along each diagonal they reach. The entry
   * for e edits on diagonal d is number e * e + e + d of {@code reached}. A swap may have up to
   * {@code widest} insertions or deletions between its letters; with -1 there are no swaps. It
   * gains one place over plain edits, and only where those met no match, which ends the search for
   * one. The result is NULL if it is above {@code most}.
   */
  EDITS(
      ", most bigint, widest bigint",
      "bigint",
      """
        declare e, d, g, i, j, k, gap, side bigint default 0;
        declare reached, fresh ${list} default ${empty list};
        while e <= most and abs(m - n) <= most do
          set d = -e;
          set fresh = ${empty list};
          while d <= e do
            set i = greatest(0, -d);
            if e + abs(m - n - d) <= most then
              set k = e * e - e + d;
              if abs(d) < e then set i = greatest(i, ${reached k} + 1); end if;
              if d + 1 < e then set i = greatest(i, ${reached k + 1} + 1); end if;
              if d - 1 > -e then set i = greatest(i, ${reached k - 1}); end if;
              set j = i + d;
              set gap = 0;
              set side = case when widest < 0 or i >= n or j >= m or i < 1 or j < 1 then -3 else 1 end;
              while side >= -1 do
                set g = side * gap;
                set k = -1;
                if gap <= widest and abs(d - g) < e - gap and case when side > 0
                  then substr(a, i, 1) = substr(b, j + 1, 1) else substr(a, i + 1, 1) = substr(b, j, 1) end
                then
                  set k = (e - gap) * (e - gap - 1) + d - g;
                  set k = ${reached k};
                end if;
                if k < 0 or k + 1 + greatest(0, -g) < i then
                  set side = side - 2;
                  set gap = 1;
                elseif case when side > 0
                  then substr(a, i + 1, 1) = substr(b, j - gap, 1) else substr(a, i - gap, 1) = substr(b, j + 1, 1) end
                then
                  set i = i + 1;
                  set side = -3;
                else
                  set gap = gap + 1;
                end if;
              end while;
              set i = greatest(0, least(i, n, m - d));
              while i < n and i + d < m and substr(a, i + 1, 1) = substr(b, i + d + 1, 1) do
                set i = i + 1;
              end while;
              if d = m - n and i = n then return e; end if;
            end if;
            set fresh = concat(fresh, ${list of i});
            set d = d + 1;
          end while;
          set reached = concat(reached, fresh);
          set e = e + 1;
        end while;
        return null;
      """),

  HAMMING(
      "",
      "bigint",
      """
        declare i bigint default least(n, m);
        declare differing bigint default abs(n - m);
        while i > 0 do
          if substr(a, i, 1) <> substr(b, i, 1) then set differing = differing + 1; end if;
          set i = i - 1;
        end while;
        return differing;
      """),

  /** How many distinct bigrams the texts share. A shorter text is its own bigram. */
  BIGRAMS(
      "",
      "double",
      """
        declare i bigint default n - 1;
        declare shared bigint default 0;
        if n < 2 or m < 2 then return case when a = b then 1 when a <> b then 0 end; end if;
        while i > 0 do
          if position(substr(a, i, 2) in a) = i and position(substr(a, i, 2) in b) > 0
          then set shared = shared + 1; end if;
          set i = i - 1;
        end while;
        return shared + 0 * (n + m);
      """),

  /** Each code point of b takes the first free place in a. The arithmetic is that of Java's. */
  JARO_WINKLER(
      "",
      "double",
      """
        declare i, j, found, moved, prefix bigint default 0;
        declare reach bigint default greatest(0, (greatest(n, m) - mod(greatest(n, m), 2)) / 2 - 1);
        declare taken ${text} default rpad('', n, '0');
        declare matched ${text} default '';
        declare shared, whole double default 0;
        if n + m is null or a = b then return 0 * (n + m); end if;
        while j < m do
          set j = j + 1;
          set i = greatest(1, j - reach);
          while i <= least(n, j + reach) and (substr(a, i, 1) <> substr(b, j, 1) or substr(taken, i, 1) = '1') do
            set i = i + 1;
          end while;
          if i <= least(n, j + reach) then
            set taken = concat(substr(taken, 1, i - 1), '1', substr(taken, i + 1));
            set matched = concat(matched, substr(b, j, 1));
          end if;
        end while;
        if matched = '' then return 1; end if;
        set i = 0;
        while i < n do
          set i = i + 1;
          if substr(taken, i, 1) = '1' then
            set found = found + 1;
            if substr(a, i, 1) <> substr(matched, found, 1) then set moved = moved + 1; end if;
          end if;
        end while;
        set shared = 1e0 * found * found * (n + m) + 1e0 * n * m * (found - (moved - mod(moved, 2)) / 2);
        set whole = 3e0 * n * m * found;
        while prefix < 4 and 10 * shared > 7 * whole and substr(a, 1, prefix + 1) = substr(b, 1, prefix + 1) do
          set prefix = prefix + 1;
        end while;
        return (whole - shared) * (10 - prefix) / (10 * whole);
      """);

  private static final String OUTLINE =
      """
      function %s(a ${text}, b ${text}%s) returns %s ${characteristics}
      begin
        declare n bigint default ${length}(a);
        declare m bigint default ${length}(b);
      %send\
      """;

  private final String parameters;
  private final String result;
  private final String body;

  /**
   * What an engine's routines spell in their own way.
   *
   * @param text the type of text that is compared by code point
   * @param length the function that counts code points
   * @param characteristics what follows the type of the result
   * @param list the type of a list of integers, which {@code concat} joins
   * @param emptyList its empty value
   * @param listOf the list of the one integer {@code #}
   * @param element the element of the list {@code reached} at the position {@code #}, from 0
   */
  public record Spelling(
      String text,
      String length,
      String characteristics,
      String list,
      String emptyList,
      String listOf,
      String element) {}

  Routine(String parameters, String result, String body) {
    this.parameters = parameters;
    this.result = result;
    this.body = body;
  }

  /** Returns its name in SQL. */
  public String sqlName() {
    return "penstock_" + name().toLowerCase(Locale.ROOT);
  }

  /** Returns its definition, from the word {@code function} on. */
  public String definition(Spelling spelling) {
    var words =
        new HashMap<>(
            Map.of(
                "text", spelling.text(),
                "length", spelling.length(),
                "characteristics", spelling.characteristics(),
                "list", spelling.list(),
                "empty list", spelling.emptyList(),
                "list of i", spelling.listOf().replace("#", "i")));
    for (String position : List.of("k", "k + 1", "k - 1")) {
      words.put("reached " + position, spelling.element().replace("#", position));
    }
    return StringSubstitutor.replace(OUTLINE.formatted(sqlName(), parameters, result, body), words);
  }
}

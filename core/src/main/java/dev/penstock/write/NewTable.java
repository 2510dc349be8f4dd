package dev.penstock.write;

import dev.penstock.compile.Prepared;
import dev.penstock.dialect.Dialect;
import dev.penstock.dialect.Feature;
import dev.penstock.error.PlanException;
import dev.penstock.program.Program;
import dev.penstock.program.Setup;
import dev.penstock.run.Session;
import dev.penstock.schema.Table;
import dev.penstock.type.Column;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** The modes that define something: {@code create} and {@code view}. */
final class NewTable {
  private final Session session;
  private final Prepared prepared;
  private final Target target;
  private final Dialect dialect;
  private final List<String> name;
  private final List<Column> columns;

  NewTable(Session session, Prepared prepared, Target target, Optional<Table> existing) {
    this.session = session;
    this.prepared = prepared;
    this.target = target;
    this.dialect = session.database().dialect();
    if (existing.isPresent() && target.mode() == Target.Mode.CREATE) {
      throw new PlanException(
          "table "
              + existing.get().name()
              + " exists already. To write into it, use the mode append, replace or upsert.");
    }
    this.name =
        existing
            .map(Table::sqlName)
            .orElseGet(
                () -> Arrays.stream(target.table().split("\\.", 2)).map(this::stored).toList());
    this.columns =
        prepared.rows().program().query().columns().stream()
            .map(column -> new Column(stored(column.name()), column.type()))
            .toList();
  }

  /**
   * A name in lower case is stored as the engine stores unquoted ones, so that plain SQL finds it.
   */
  private String stored(String wanted) {
    int longest = dialect.syntax().longestName();
    if (wanted.getBytes(StandardCharsets.UTF_8).length > longest) {
      throw new PlanException(
          "the name \""
              + wanted
              + "\" is longer than the "
              + longest
              + " bytes that "
              + dialect.name()
              + " keeps. Choose a shorter one.");
    }
    String folded = dialect.metadata().fold(wanted);
    boolean twin = prepared.resolved().result().names().contains(folded);
    return !twin && dialect.metadata().shown(folded).equals(wanted) ? folded : wanted;
  }

  long write() throws SQLException {
    boolean transactional = dialect.has(Feature.TRANSACTIONAL_DDL);
    if (!transactional && session.isInCallersTransaction()) {
      throw new PlanException(
          "on "
              + dialect.name()
              + ", making a table or a view would commit your transaction. Do it outside one.");
    }
    if (target.mode() == Target.Mode.VIEW) {
      return view();
    }
    Program program = session.choose(prepared.rows());
    if (transactional) {
      session.beginWrite(program.readsRepeatedly());
      session.setUp(program);
      create(name);
      return fill(name, program);
    }
    // The table cannot be made inside the transaction, so it is filled under another name first.
    var scratch = new ArrayList<>(name);
    scratch.set(
        name.size() - 1, stored("penstock_new_" + UUID.randomUUID().toString().replace("-", "")));
    create(scratch);
    try {
      session.beginWrite(program.readsRepeatedly());
      session.setUp(program);
      long rows = fill(scratch, program);
      session.endTransaction(true);
      session.execute(DSL.sql("alter table {0} rename to {1}", DSL.name(scratch), DSL.name(name)));
      return rows;
    } catch (SQLException | RuntimeException e) {
      try {
        session.endTransaction(false);
        session.cleanUp(DSL.sql("drop table {0}", DSL.name(scratch)));
      } catch (SQLException cleanUp) {
        e.addSuppressed(cleanUp);
      }
      throw e;
    }
  }

  private void create(List<String> table) throws SQLException {
    session.write(
        DSL.sql(
            "create table {0} ({1})",
            DSL.name(table), dialect.syntax().columnDefinitions(columns)));
  }

  private long fill(List<String> table, Program program) throws SQLException {
    return session.write(Writer.insert(DSL.name(table), columns, program));
  }

  private long view() throws SQLException {
    Program program = prepared.rows().withoutTemporaryTables();
    if (!program.requiredSetup().isEmpty()) {
      throw program.requiredSetup().get(0) instanceof Setup.Verify verify
          ? new PlanException(
                  "a view cannot check that "
                      + verify.check().description()
                      + ". Write a table instead.")
              .placedAt(verify.check().place())
          : new PlanException(
              "a view is one query, and this plan must first bring rows from Java. Write a table"
                  + " instead.");
    }
    List<QueryPart> statements =
        dialect.syntax().createView(name, columns, program.query().statement());
    session.beginWrite(false);
    for (QueryPart statement : statements) {
      session.write(statement);
    }
    return 0;
  }
}

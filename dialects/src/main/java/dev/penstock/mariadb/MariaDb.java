package dev.penstock.mariadb;

/** MariaDB 10.11 and later. */
public final class MariaDb extends Family {
  /** Makes the engine, for {@link java.util.ServiceLoader}. */
  public MariaDb() {
    super(Flavour.MARIADB);
  }
}

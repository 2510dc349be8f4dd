package dev.penstock.mariadb;

import java.sql.DriverManager;
import java.sql.SQLException;

/** MySQL 8.0.31 and later. */
public final class MySql extends Family {
  /** Makes the engine, for {@link java.util.ServiceLoader}. */
  public MySql() {
    super(Flavour.MYSQL);
  }

  /** MariaDB's driver talks to MySQL too, but only under its own scheme. */
  @Override
  public String driverUrl(String url) {
    try {
      DriverManager.getDriver(url);
      return url;
    } catch (SQLException noDriver) {
      return url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }
  }
}

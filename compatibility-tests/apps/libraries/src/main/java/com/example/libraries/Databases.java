package com.example.libraries;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import liquibase.Liquibase;
import liquibase.changelog.RanChangeSet;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.LiquibaseException;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.apache.ibatis.type.TypeAliasRegistry;
import org.flywaydb.core.Flyway;

/** Database libraries that find their entities, scripts and drivers on the class path. */
final class Databases {
  private Databases() {}

  /** The persistence unit lists no class, so the query works only if the entity was detected. */
  static String hibernate() {
    try (EntityManagerFactory factory = Persistence.createEntityManagerFactory("detected");
        EntityManager manager = factory.createEntityManager()) {
      manager.getTransaction().begin();
      manager.createQuery("insert into Parcel (id) values (7)").executeUpdate();
      manager.getTransaction().commit();
      return factory.getMetamodel().getEntities().size()
          + " entity, rows "
          + manager.createQuery("from Parcel", Object.class).getResultList();
    }
  }

  static int flyway() {
    return Flyway.configure()
        .dataSource("jdbc:h2:mem:flyway", "", "")
        .load()
        .migrate()
        .migrationsExecuted;
  }

  /** The paths matter: Liquibase knows an applied change by the path of its file. */
  static List<String> liquibase() throws SQLException, LiquibaseException {
    System.setProperty("liquibase.analytics.enabled", "false");
    var connection = new JdbcConnection(DriverManager.getConnection("jdbc:h2:mem:liquibase"));
    try (var liquibase =
        new Liquibase("db/changelog.xml", new ClassLoaderResourceAccessor(), connection)) {
      liquibase.update("");
      return liquibase.getDatabase().getRanChangeSetList().stream()
          .map(RanChangeSet::getChangeLog)
          .toList();
    }
  }

  static String myBatis() {
    var aliases = new TypeAliasRegistry();
    int builtIn = aliases.getTypeAliases().size();
    aliases.registerAliases(Checks.SCANNED);
    return (aliases.getTypeAliases().size() - builtIn)
        + " aliases, parcel is "
        + aliases.resolveAlias("parcel").getSimpleName();
  }

  static List<String> drivers() {
    return DriverManager.drivers().map(driver -> driver.getClass().getName()).sorted().toList();
  }
}

<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="detected">
    <properties>
      <property name="jakarta.persistence.jdbc.url" value="jdbc:h2:mem:hibernate"/>
      <property name="jakarta.persistence.schema-generation.database.action" value="create"/>
    </properties>
  </persistence-unit>
</persistence>

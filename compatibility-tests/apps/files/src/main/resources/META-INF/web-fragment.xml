<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <servlet>
    <servlet-name>fragment</servlet-name>
    <servlet-class>com.example.files.FragmentServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>fragment</servlet-name>
    <url-pattern>/fragment</url-pattern>
  </servlet-mapping>
</web-fragment>

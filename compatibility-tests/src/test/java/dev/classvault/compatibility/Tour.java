package dev.classvault.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Visits all of a Spring Boot test application, checks each reply, and keeps it to compare. */
final class Tour {
  private static final String JSON = "application/json";
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final Path STYLES = Path.of("../examples/shop/src/main/resources/static/shop.css");

  private final WebApp app;
  private final List<Reply> replies = new ArrayList<>();

  private Tour(WebApp app) {
    this.app = app;
  }

  static List<Reply> of(Program program, WebApp app) throws IOException, InterruptedException {
    Tour tour = new Tour(app);
    switch (program) {
      case SHOP_BOOT_3, SHOP_BOOT_4 -> tour.shop();
      case NOTES_BOOT_2, NOTES_BOOT_JETTY -> tour.notes();
      case PAGES_WAR -> tour.pages();
      default -> throw new IllegalArgumentException(program + " is no Spring Boot application");
    }
    Reply webJar = tour.expect(app.get("/webjars/jquery/3.7.1/jquery.min.js"), 200, "jQuery");
    assertThat(webJar.headers()).containsEntry("Content-Length", "87533");
    return tour.replies;
  }

  private void shop() throws IOException, InterruptedException {
    expect(app.get("/"), 200, "The tea shop", "Black tea: 2", "Green tea: 3", "Teaware: 1");
    expect(app.get("/products", "Accept-Language", "de"), 200, "Getränke", "Longjing");
    expect(app.get("/api/products?q=sen"), 200, "\"Sencha\"", "\"Green tea\"");
    expect(app.post("/customers", FORM, "name=&email=x"), 200, "not be blank", "well-formed");
    expect(app.post("/customers", FORM, "name=Sample+GmbH&email=tea%40example.org"), 302, "");
    String basket = "{\"customer\":2,\"items\":[{\"sku\":\"G-1\",\"quantity\":%d}]}";
    expect(app.post("/api/orders", JSON, basket.formatted(0)), 400, "Invalid request content");
    expect(app.post("/api/orders", JSON, basket.formatted(10)), 201, "68.00");
    expect(app.get("/api/orders/1"), 200, "Sample GmbH", "68.00");
    expect(app.get("/api/orders/2"), 404, "There is no order 2.");
    expect(app.get("/actuator/health"), 200, "\"UP\"");
    expect(app.get("/webjars/jquery/jquery.min.js"), 200, "jQuery v3.7.1");
    expect(app.get("/absent.css"), 404, "absent.css");
    assertThat(app.get("/actuator/flyway").body().split("\"SUCCESS\"", -1)).hasSize(3);

    String styles = Files.readString(STYLES);
    assertThat(expect(app.get("/shop.css"), 200, styles).headers())
        .containsEntry("Content-Length", Integer.toString(styles.length()));
    assertThat(expect(app.get("/shop.css", "Range", "bytes=1000-"), 206, "color").body())
        .isEqualTo(styles.substring(1000));
  }

  private void notes() throws IOException, InterruptedException {
    expect(app.get("/"), 200, "{\"first.txt\":6,\"second.txt\":11}");
    expect(app.get("/title"), 200, "Notes");
    expect(app.get("/about.html", "Range", "bytes=14-18"), 206, "notes");
  }

  private void pages() throws IOException, InterruptedException {
    expect(app.get("/"), 200, "4 planets", "<li>Mars</li>", "href=\"/about.html\"");
    expect(app.get("/about.html"), 200, "About the planets");
  }

  private Reply expect(Reply reply, int status, String... texts) {
    assertThat(reply.status()).as("the status of %s", reply).isEqualTo(status);
    assertThat(reply.body()).contains(texts);
    replies.add(reply);
    return reply;
  }
}

package com.example.libraries;

import com.goterl.lazysodium.LazySodiumJava;
import com.goterl.lazysodium.SodiumJava;
import com.goterl.lazysodium.exceptions.SodiumException;
import com.goterl.lazysodium.utils.LibraryLoader;
import com.sun.javafx.iio.ImageFrame;
import com.sun.javafx.iio.ImageStorage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.imageio.ImageIO;

/** One call into each of three libraries that carry native code in their jars. */
final class NativeCalls {
  private NativeCalls() {}

  static int sqlite() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("select 6 * 7")) {
      return result.getInt(1);
    }
  }

  static String lazysodium() throws SodiumException {
    return new LazySodiumJava(new SodiumJava(LibraryLoader.Mode.BUNDLED_ONLY))
        .cryptoHashSha256("abc");
  }

  /** JavaFX decodes JPEG natively. Its public image class would need a display; this does not. */
  static String javaFx() throws IOException {
    var jpeg = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(12, 5, BufferedImage.TYPE_INT_RGB), "jpeg", jpeg);
    var input = new ByteArrayInputStream(jpeg.toByteArray());
    ImageFrame frame = ImageStorage.getInstance().loadAll(input, null, 0, 0, true, 1, false)[0];
    return frame.getWidth() + "x" + frame.getHeight();
  }
}

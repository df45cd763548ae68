import java.io.*;
import java.nio.file.*;
import java.sql.*;
import java.util.logging.*;
import java.util.prefs.Preferences;
import java.util.random.RandomGeneratorFactory;
import java.util.spi.ToolProvider;

// Options: -Djava.util.prefs.userRoot=.
public class Services {
    public static class Bean {
        public int getSize() { return 1; }
    }

    public static void main(String[] args) {
        Show.value("log", () -> {
            Logger logger = Logger.getLogger("shop");
            logger.setUseParentHandlers(false);
            FileHandler file = new FileHandler("shop.log");
            file.setFormatter(new SimpleFormatter());
            logger.addHandler(file);
            logger.log(Level.WARNING, "{0} left", 3);
            file.close();
            return Files.readAllLines(Path.of("shop.log")).get(1);
        });
        Show.value("preferences", () -> {
            Preferences node = Preferences.userRoot().node("shop");
            node.putInt("size", 7);
            node.flush();
            return Files.readString(Path.of(".java/.userPrefs/shop/prefs.xml")).contains("key=\"size\" value=\"7\"");
        });
        Show.value("driver", () -> DriverManager.getConnection("jdbc:none:x"));
        Show.value("timestamp", () -> Timestamp.valueOf("2020-02-29 01:02:03.5").toLocalDateTime());
        Show.value("beans", () -> java.beans.Introspector.getBeanInfo(Bean.class, Object.class).getPropertyDescriptors()[0].getName());
        Show.value("generator", () -> RandomGeneratorFactory.of("L64X128MixRandom").create(1).nextLong());
        Show.value("user", () -> new com.sun.security.auth.module.UnixSystem().getUid() == (int) Files.getAttribute(Path.of("shop.log"), "unix:uid"));
        Show.value("geometry", () -> new java.awt.Rectangle(0, 0, 4, 4).intersection(new java.awt.Rectangle(2, 2, 4, 4))
                + " " + new java.awt.Point(1, 2) + " " + new java.awt.Dimension(3, 4) + " " + java.awt.Color.ORANGE.darker());
        Show.value("image", () -> {
            var image = new java.awt.image.BufferedImage(2, 2, java.awt.image.BufferedImage.TYPE_INT_RGB);
            image.setRGB(1, 1, 0x123456);
            javax.imageio.ImageIO.write(image, "png", new File("a.png"));
            return Integer.toHexString(javax.imageio.ImageIO.read(new File("a.png")).getRGB(1, 1));
        });
        Show.value("tool", () -> {
            StringWriter text = new StringWriter();
            ToolProvider.findFirst("jar").get().run(new PrintWriter(text), new PrintWriter(text), "cvfM", "a.jar", "shop.log");
            return new java.util.jar.JarFile("a.jar").stream().toList();
        });
    }
}

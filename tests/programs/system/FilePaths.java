import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.*;

import java.net.URI;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.List;

public class FilePaths {
    static final Path FOLDER = Path.of("top/é b"), FILE = FOLDER.resolve("file"), LINK = Path.of("top/link");

    static void contents() throws Exception {
        Files.createDirectories(FOLDER);
        Files.write(FILE, List.of("one", "två"));
        Files.writeString(FILE, "three", StandardOpenOption.APPEND);
        Files.createSymbolicLink(LINK, Path.of("é b/file"));
        Files.createLink(Path.of("top/hard"), FILE);
        Show.value("lines", () -> Files.readAllLines(LINK));
        Show.value("link", () -> Files.readSymbolicLink(LINK) + " " + LINK.toRealPath().endsWith(FILE));
        Show.value("same", () -> Files.isSameFile(FILE, Path.of("top/hard")) + " " + Files.isRegularFile(LINK, NOFOLLOW_LINKS));
        Show.value("exists", () -> Files.exists(FILE) + " " + Files.isDirectory(FOLDER) + " " + Files.isReadable(Path.of("x")));
    }

    static void attributes() throws Exception {
        Files.setLastModifiedTime(FILE, FileTime.fromMillis(1_000_000_000_123L));
        Files.setPosixFilePermissions(FILE, PosixFilePermissions.fromString("rw-r-----"));
        Path copy = Files.move(Files.copy(FILE, Path.of("copy"), COPY_ATTRIBUTES), Path.of("top/moved"), ATOMIC_MOVE);
        PosixFileAttributes read = Files.readAttributes(copy, PosixFileAttributes.class);
        Show.value("copied", () -> read.size() + " " + read.lastModifiedTime() + " " + PosixFilePermissions.toString(read.permissions()));
        Show.value("owner", () -> Files.getOwner(Files.setOwner(copy, read.owner())).equals(Files.getOwner(FOLDER)));
        Show.value("links", () -> Files.getAttribute(FILE, "unix:nlink"));
        Show.value("store", () -> Files.getFileStore(FILE).getTotalSpace() > 0);
        Show.value("tree", () -> Files.walk(Path.of("top")).sorted().toList());
    }

    static void errors() {
        Show.value("missing", () -> Files.size(Path.of("absent")));
        Show.value("twice", () -> Files.createFile(FILE));
        Show.step("not empty", () -> Files.delete(FOLDER));
        Show.value("no folder", () -> Files.list(FILE));
        Show.value("no link", () -> Files.readSymbolicLink(FILE));
        Show.value("read a folder", () -> Files.readAllBytes(FOLDER));
    }

    static void watch() throws Exception {
        try (WatchService service = FOLDER.getFileSystem().newWatchService()) {
            FOLDER.register(service, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(FOLDER.resolve("new"));
            Show.value("watched", () -> service.take().pollEvents().get(0).context());
        }
    }

    public static void main(String[] args) throws Exception {
        contents();
        attributes();
        errors();
        watch();
        Show.value("image", () -> Files.readAllBytes(Path.of(URI.create("jrt:/java.base/java/lang/Object.class")))[1]);
        Show.value("resource", () -> Object.class.getResourceAsStream("String.class").read());
    }
}

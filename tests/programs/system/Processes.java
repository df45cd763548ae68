import java.io.*;
import java.nio.file.*;

public class Processes {
    static ProcessBuilder shell(String script) { return new ProcessBuilder("sh", "-c", script); }

    static String outcome(Process process) throws Exception {
        return new String(process.getInputStream().readAllBytes()).strip() + "|"
                + new String(process.getErrorStream().readAllBytes()).strip() + "|" + process.waitFor();
    }

    /** More than the pipes hold, so that a blocked writer must let the reader run. */
    static int throughCat() throws Exception {
        Process cat = new ProcessBuilder("cat").start();
        new Thread(() -> {
            try (OutputStream in = cat.getOutputStream()) {
                in.write(new byte[500_000]);
            } catch (IOException thrown) {
                throw new UncheckedIOException(thrown);
            }
        }).start();
        return cat.getInputStream().readAllBytes().length + cat.waitFor();
    }

    public static void main(String[] args) throws Exception {
        Show.value("streams", () -> outcome(shell("echo out; echo err >&2; exit 3").start()));
        Show.value("merged", () -> outcome(shell("echo err >&2").redirectErrorStream(true).start()));
        ProcessBuilder inFolder = shell("echo $WORD ${PWD##*/}").directory(Files.createDirectory(Path.of("inner")).toFile());
        inFolder.environment().put("WORD", "word");
        Show.value("environment", () -> outcome(inFolder.start()));
        Show.value("inherited", () -> outcome(shell("echo $PATH").start()).equals(System.getenv("PATH") + "||0"));
        shell("echo saved").redirectOutput(new File("log")).start().waitFor();
        Show.value("redirected", () -> outcome(shell("cat").redirectInput(new File("log")).start()));
        Show.value("missing", () -> new ProcessBuilder("no-such-program").start());
        Files.writeString(Path.of("script"), "echo $# $1\n").toFile().setExecutable(true);
        Show.value("no #! line", () -> outcome(new ProcessBuilder("./script", "a  b").start()));
        Show.value("echoed", Processes::throughCat);

        Process sleeper = new ProcessBuilder("sleep", "100").start();
        Show.value("alive", () -> sleeper.isAlive() + " " + sleeper.toHandle().parent().get().equals(ProcessHandle.current()));
        Show.value("a child", () -> ProcessHandle.current().children().anyMatch(child -> child.pid() == sleeper.pid()));
        Show.value("arguments", () -> sleeper.info().arguments().get()[0]);
        sleeper.destroy();
        Show.value("destroyed", sleeper::waitFor);
    }
}

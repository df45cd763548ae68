package bench;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class PointsBenchmark {
    record Point(int x, int y) {}

    int x;

    @Benchmark
    public int local() {
        Point point = returned();
        return point.x() + point.y();
    }

    @Benchmark
    public Point returned() {
        return new Point(x, 1);
    }
}

import java.util.ArrayList;
import java.util.List;

/** Casts rays at spheres with immutable vectors. Nearly every object is a temporary; the picture's pixels last. */
public class Rays {
    static final class Vector {
        final double x, y, z;

        Vector(double x, double y, double z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y, z + other.z); }
        Vector minus(Vector other) { return new Vector(x - other.x, y - other.y, z - other.z); }
        Vector times(double factor) { return new Vector(x * factor, y * factor, z * factor); }
        double dot(Vector other) { return x * other.x + y * other.y + z * other.z; }
        Vector unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    static final class Sphere {
        final Vector centre, colour;

        Sphere(Vector centre, Vector colour) {
            this.centre = centre;
            this.colour = colour;
        }

        /** The distance along the ray to this sphere of radius 1, or infinity. */
        double distance(Vector origin, Vector direction) {
            Vector offset = centre.minus(origin);
            double along = offset.dot(direction), gap = 1 - offset.dot(offset) + along * along;
            return along > 0 && gap > 0 ? along - Math.sqrt(gap) : Double.POSITIVE_INFINITY;
        }
    }

    static final int SIZE = 160;
    static final Vector EYE = new Vector(0, 0, 0), LIGHT = new Vector(1, 2, -2).unit();
    static final List<Sphere> SCENE = new ArrayList<>();

    static Vector shade(Vector origin, Vector direction, int bounces) {
        Sphere nearest = null;
        double distance = Double.POSITIVE_INFINITY;
        for (Sphere sphere : SCENE) {
            double candidate = sphere.distance(origin, direction);
            if (candidate < distance) {
                distance = candidate;
                nearest = sphere;
            }
        }
        if (nearest == null) return new Vector(0.1, 0.1, 0.2 + direction.y / 8);
        Vector point = origin.plus(direction.times(distance)), normal = point.minus(nearest.centre);
        Vector colour = nearest.colour.times(Math.max(0, normal.dot(LIGHT)));
        if (bounces == 0) return colour;
        return colour.plus(shade(point, direction.minus(normal.times(2 * direction.dot(normal))), bounces - 1).times(0.5));
    }

    public static void main(String[] args) {
        SCENE.clear();
        for (int i = 0; i < 12; i++)
            SCENE.add(new Sphere(new Vector(i % 4 * 2.2 - 3.3, i / 4 * 2.2 - 2.2, 8), new Vector(i / 12.0, 0.5, 1)));
        Vector[] picture = new Vector[SIZE * SIZE];
        for (int i = 0; i < picture.length; i++)
            picture[i] = shade(EYE, new Vector(i % SIZE - SIZE / 2, i / SIZE - SIZE / 2, SIZE).unit(), 2);
        double brightness = 0;
        for (Vector pixel : picture) brightness += pixel.dot(pixel);
        System.out.println((long) brightness);
    }
}

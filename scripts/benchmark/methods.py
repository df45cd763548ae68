"""Java programs with one hot method of any size. Every part of it runs, so the compiler can leave none out."""

from collections.abc import Callable

# A step of the method, from its number.
SHAPES: dict[str, Callable[[int], str]] = {
    "straight": lambda n: f"a = a * 31 + (b ^ {n}); b += a >>> 3;",
    "branches": lambda n: f"if ((i + {n} & 1) == 0) a += b; else b ^= a;",
    "loops": lambda n: f"for (int k = 0; k < 2; k++) a += k ^ b + {n};",
    "memory": lambda n: f"row[{n} + i & 63] += a; a ^= row[b & 63] + count++;",
    "objects": lambda n: f"a += new Large(a, {n}).sum();",
}

CALLS = 3000  # enough for the method to be compiled, and too few for the loop that calls it


def large_method_source(shape: str, steps: int) -> str:
    body = "\n".join(SHAPES[shape](n) for n in range(steps))
    return f"""
public class Large {{
    static int count;
    final int x, y;

    Large(int x, int y) {{ this.x = x; this.y = y; }}

    int sum() {{ return x + y; }}

    static int work(int i, int[] row) {{
        int a = i, b = 7;
        {body}
        return a + b;
    }}

    public static void main(String[] args) {{
        int sum = 0;
        int[] row = new int[64];
        for (int i = 0; i < {CALLS}; i++) sum += work(i, row);
        System.out.println(sum);
    }}
}}
"""

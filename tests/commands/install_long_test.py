"""The packages, used from another folder and after a move, and the example policy built against them."""

import re

from harness import ENVIRONMENT, ESCAPADE, execute
from laboratory import COUNT, POINT_BYTES, LaboratoryTest


class InstallTest(LaboratoryTest):
    def succeed(self, *command, **variables):
        finished = execute(*command, cwd=self.folder, env={**ENVIRONMENT, **variables})
        self.assertEqual(finished.returncode, 0, finished.stdout + finished.stderr)
        return finished

    def pack(self, generator, pattern):
        self.succeed("cpack", "--config", ESCAPADE.parent / "CPackConfig.cmake", "-G", generator, "-B", "packages")
        return next(self.folder.glob(f"packages/{pattern}"))

    def test_the_debian_package(self):
        package = self.pack("DEB", "*.deb")
        self.assertRegex(self.succeed("dpkg-deb", "--field", package, "Depends").stdout, "gnuplot.*libzip")
        self.succeed("dpkg-deb", "--extract", package, "root é")
        prefix = self.folder / "root é/usr"
        (self.folder / "link").symlink_to(prefix / "bin/escapade")
        example = prefix / "share/escapade/examples/StaticFieldStays.java"
        self.assertRegex(self.succeed("./link", "compare", "--escape=intra", "--no-oracle", example).stdout,
                         r"Under intra, (99\.\d|100\.0)%")
        self.assertRegex(self.succeed("./link", "compare", "--escape=intra", "--hotspot", "-Descapade.seconds=0.5", example).stdout,
                         r"HotSpot \S+ allocates ")
        self.succeed("./link", "experiment", "stack-depth", "--out=depth")
        self.assertEqual(self.read_json("depth/results.json")["experiment"]["modes"], ["off"])

        manual = self.succeed("man", "--warnings", "-l", prefix / "share/man/man1/escapade.1")
        self.assertEqual(manual.stderr, "")
        self.assertIn("--region-size=SIZE", manual.stdout)
        self.assertTrue((prefix / "share/bash-completion/completions/escapade").exists())

    def test_the_example_policy(self):
        self.succeed("tar", "-xf", self.pack("TGZ", "*.tar.gz"))
        prefix = next(self.folder.glob("escapade-*"))
        source = prefix / "share/escapade/policy"
        flags = self.succeed("pkg-config", "--cflags", "--libs", "escapade",
                             PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig")).stdout.split()
        self.succeed("cc", source / "policy.c", *flags, "-o", "policy")
        self.succeed("cmake", "-G", "Ninja", "-S", source, "-B", "built", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.succeed("cmake", "--build", "built")

        # The policy claims that no point escapes. Half of them do.
        claim = ["Lab$Point", "0", self.classes, "Lab", "mixed"]
        for policy in ("./policy", "built/policy"):
            finished = self.succeed(policy, *claim)
            self.assertEqual(finished.stdout, f"{sum(range(COUNT))}\n")
            stack, _, evicted = map(int, re.findall(r"\d+", finished.stderr))
            self.assertEqual(stack, COUNT * POINT_BYTES)
            self.assertGreater(evicted, 0)
        checked = execute(self.folder / "policy", "--check", *claim)
        self.assertEqual(checked.returncode, 70)
        self.assertIn("Lab.publish", checked.stderr)

"""Classes and jars as tools really write them, and damaged ones."""

import json
import os
import unittest
import zipfile

from bytecode import oversized
from bytecode.classfiles import ClassWriter
from bytecode.mutants import FIXTURES, compile_old, run_ecj
from commands.harness import CommandTest, class_version, compiled, execute

SOURCE = """package shop.café;
public class Größe {
    public static void main(String[] args) { int[] größen = {6, 7}; System.out.println(größen[0] * größen[1]); }
}
"""
NAME, MEMBER = "shop.café.Größe", "shop/café/Größe.class"
MANIFEST = "META-INF/MANIFEST.MF"
SCRIPT = b'#!/bin/sh\nexec java -jar "$0" "$@"\n'


class FilesTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.source = self.write("my sources/shop/café/Größe.java", SOURCE)
        self.content = (compiled([self.source]) / MEMBER).read_bytes()

    def jar(self, name="app.jar", members=None, method=zipfile.ZIP_DEFLATED, mode="w"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(path, mode, method) as jar:
            for member, content in {MANIFEST: f"Main-Class: {NAME}\n", MEMBER: self.content, **(members or {})}.items():
                if content is not None:
                    jar.writestr(member, content)
        return path


class OrdinaryFilesTest(FilesTest):
    def assert_works(self, path, *program):
        """Runs the program, which by default is the jar or file itself, and analyses the file."""
        program = program or (["-jar", path] if path.suffix == ".jar" else [path])
        self.assertEqual(self.escapade("run", *program).stdout, "42\n")
        sites = json.loads(self.escapade("analyze", "--json", path).stdout)["sites"]
        self.assertEqual([(site["class"], site["placement"]) for site in sites], [(NAME, "stack")])

    def test_stored_and_deflated_entries(self):
        self.assert_works(self.jar("dépôt 1/stored app.jar", method=zipfile.ZIP_STORED))
        self.assert_works(self.jar("dépôt 1/100% #1+.jar"))

    def test_a_launcher_script_in_front(self):
        jar = self.jar()
        jar.write_bytes(SCRIPT + jar.read_bytes())
        self.assert_works(jar)

    def test_a_launcher_script_with_corrected_offsets(self):
        (self.folder / "app.jar").write_bytes(SCRIPT)
        self.assert_works(self.jar(mode="a"))

    def test_zip64(self):
        self.assert_works(self.jar(members={f"{i}": "" for i in range(2**16)}, method=zipfile.ZIP_STORED))

    def test_a_comment_and_the_jar_tool(self):
        jar = self.folder / "app.jar"
        execute("jar", "cfe", jar, NAME, "-C", compiled([self.source]), ".", check=True)
        with zipfile.ZipFile(jar, "a") as archive:
            archive.comment = b"built by a test"
        self.assert_works(jar)

    def test_a_manifest_with_crlf_and_a_line_continued_inside_a_letter(self):
        self.jar("my lib/code.jar", {MANIFEST: None})
        manifest = f"Class-Path: absent.jar my%20l\r\n ib/code.jar\r\nMain-Class: {NAME}\r\n\r\n"
        jar = self.jar(members={MANIFEST: manifest.encode().replace(b"\xc3", b"\xc3\r\n ", 1), MEMBER: None})
        self.assertEqual(self.escapade("run", "-jar", jar).stdout, "42\n")
        self.assertIn("=> stack", self.escapade("disasm", "-cp", jar, NAME).stdout)

    def test_a_modular_jar(self):
        info = compiled([self.source, self.write("module-info.java", "module shop {}")]) / "module-info.class"
        self.assert_works(self.jar(members={"module-info.class": info.read_bytes()}))

    def test_a_multi_release_jar(self):
        members = {MANIFEST: f"Main-Class: {NAME}\nMulti-Release: true\n", MEMBER: b"superseded"}
        members |= {f"META-INF/versions/11/{MEMBER}": self.content, f"META-INF/versions/99/{MEMBER}": b"too new"}
        self.assert_works(self.jar(members=members))

    def test_a_source_in_a_package(self):
        self.assert_works(self.source)

    def test_a_class_from_ecj_without_debug_tables(self):
        run_ecj("-11", "-proc:none", "-g:none", "-encoding", "UTF-8", "-d", self.folder / "my classes", self.source)
        self.assert_works(self.folder / "my classes" / MEMBER)
        self.assert_works(self.folder / "my classes", "-cp", "my classes", NAME)

    def test_subroutines_from_an_old_compiler(self):
        old = compile_old(self.folder)
        expected = execute("java", "-cp", compiled([FIXTURES / "Old.java"]), "Old").stdout
        self.assertEqual(len(expected.splitlines()), 5)
        self.assertEqual(self.escapade("run", "--check", "--gc-stress=50", old).stdout, expected)
        self.assertIn("java.util.Stack", self.escapade("analyze", old).stdout)


class DamagedFilesTest(FilesTest):
    def assert_all_refuse(self, cause, path):
        for command in ["analyze"], ["disasm"], ["run", "-jar"] if path.suffix == ".jar" else ["run"]:
            with self.subTest(command[0]):
                self.assert_refused(cause, *command, path, timeout=60)

    def class_file(self, content):
        (self.folder / "Größe.class").write_bytes(content)
        return self.folder / "Größe.class"

    def test_every_truncation_of_a_class(self):
        for length in range(len(self.content)):
            (self.folder / f"{length}.class").write_bytes(self.content[:length])
        errors = self.escapade("verify", ".", status=2).stderr
        self.assertEqual(errors.count(".class: truncated class file"), len(self.content))

    def test_damaged_classes(self):
        self.assert_all_refuse("truncated class file", self.class_file(self.content[:100]))
        self.assert_all_refuse("it is empty", self.class_file(b""))
        self.assert_all_refuse("not a class file", self.class_file(SOURCE.encode()))
        self.assert_all_refuse("extra bytes", self.class_file(self.content + b"\n"))
        self.assert_all_refuse("version 70.0", self.class_file(bytes(ClassWriter(version=70))))

    @unittest.skipIf(class_version() == 69, "the JDK at hand runs the newest version that can be analysed")
    def test_a_newer_class_is_analysed_but_not_run(self):
        newer = self.class_file(self.content[:7] + bytes([69]) + self.content[8:])
        self.assertIn("stack: int[]", self.escapade("analyze", newer).stdout)
        self.assertRegex(self.escapade("run", newer, status=2).stderr, rf"version 69\b.*\b{class_version()}\b")

    def test_missing_files(self):
        self.assert_all_refuse("No such file", self.folder / "Absent.class")
        self.assert_all_refuse("No such file", self.folder / "absent.jar")

    def test_a_pipe_is_not_waited_for(self):
        os.mkfifo(self.folder / "pipe.jar")
        self.assert_all_refuse("pipe.jar", self.folder / "pipe.jar")

    def test_a_jar_that_is_cut_short_or_is_none(self):
        jar = self.jar()
        for content in jar.read_bytes()[:-30], b"<html>Not found</html>":
            jar.write_bytes(content)
            self.assert_all_refuse("app.jar is damaged or is not a jar", jar)

    def test_a_damaged_jar_on_the_class_path_is_named(self):
        self.write("app.jar", "<html>Not found</html>")
        self.assert_refused("app.jar is damaged", "run", "-cp", "app.jar", NAME)

    def test_a_damaged_entry(self):
        jar = self.jar(method=zipfile.ZIP_STORED)
        jar.write_bytes(jar.read_bytes().replace(b"println", b"printLn"))
        self.assert_refused("the jar is damaged: CRC error", "analyze", jar)

    def test_a_damaged_jar_is_named_when_the_program_misses_it(self):
        oversized.main_class("new Absent, pop").save(self.folder)
        self.write("lib.jar", "<html>Not found</html>")
        self.assertIn("lib.jar is damaged", self.escapade("run", "-cp", ".:lib.jar", "Main", status=1).stderr)

    def test_an_entry_past_the_limit(self):
        jar = self.folder / "large.jar"
        for stated_bytes, cause in (None, "larger than the limit of 64 MiB"), (1000, "the jar is damaged"):
            oversized.write_inflating_jar(jar, 65, stated_bytes)
            self.assert_refused(cause, "analyze", jar)
            self.assert_refused(cause, "run", "-cp", jar, "Main")

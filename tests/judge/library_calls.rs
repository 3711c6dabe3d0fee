//! Ordinary uses of a standard library, which reach for files and calls that the sandbox guards.

use crate::support::*;

/// Each program prints nothing, and runs with namespaces and without.
fn assert_works(tool: &str, name: &str, source: &str) {
    if !has(tool) {
        return;
    }
    let desk = Desk::with_case("", "");
    desk.write(name, source);
    for no_namespaces in ["0", "1"] {
        let mut test = desk.command("test --cases t --time-limit 20s");
        Ran::of(test.arg(name).env("JUDGE_NO_NAMESPACES", no_namespaces)).exits(0);
    }
}

#[test]
fn python_copies_files_and_keeps_a_database() {
    let source = "
import getpass, mimetypes, os, pathlib, shelve, shutil, sqlite3, tempfile
os.mkdir('folder')
pathlib.Path('folder/a').write_text('text')
shutil.copy('folder/a', 'b')
shutil.copy2('b', 'c')
shutil.copytree('folder', 'again')
assert open('c').read() == open('again/a').read() == 'text'
for journal in 'delete', 'wal':
    writer, reader = (sqlite3.connect(journal + '.db') for _ in range(2))
    writer.execute('pragma journal_mode = ' + journal)
    writer.executescript('create table t(x); insert into t values (7)')
    assert reader.execute('select x from t').fetchall() == [(7,)]
with shelve.open('shelf') as shelf, tempfile.TemporaryDirectory():
    shelf[getpass.getuser()] = mimetypes.guess_type('a.txt')
";
    assert_works("python3", "a.py", source);
}

#[test]
fn java_makes_temporary_files() {
    let source = r#"
        import java.io.*;
        import java.nio.file.*;
        class A {
            public static void main(String[] a) throws Exception {
                File file = File.createTempFile("homework", null);
                Path copy = Files.createTempDirectory("homework").resolve("copy");
                Files.copy(file.toPath(), copy, StandardCopyOption.COPY_ATTRIBUTES);
                new RandomAccessFile(file, "rw").getChannel().lock();
                new java.util.logging.FileHandler().close();
            }
        }"#;
    assert_works("javac", "A.java", source);
}

#[test]
fn node_measures_itself_and_copies_files() {
    let source = "
        const fs = require('fs');
        require('assert')(process.memoryUsage().rss > 1e6 && require('os').uptime() > 0);
        fs.writeFileSync('a', 'text');
        fs.copyFileSync('a', 'b');";
    assert_works("node", "a.js", source);
}

#[test]
fn cpp_and_rust_copy_files() {
    let cpp = r#"
        #include <filesystem>
        #include <fstream>
        int main() { std::ofstream("a") << 1; std::filesystem::copy_file("a", "b"); }"#;
    assert_works("g++", "a.cpp", cpp);
    let rust = r#"fn main() { std::fs::write("a", "1").and(std::fs::copy("a", "b")).unwrap(); }"#;
    assert_works("rustc", "a.rs", rust);
}

#[test]
fn every_run_of_many_reads_its_own_usage() {
    let desk = Desk::new();
    for number in 0..40 {
        desk.case(&format!("t/{number}"), "", "");
    }
    let source = c(r#"int pid;
        assert(fscanf(fopen("/proc/self/stat", "r"), "%d", &pid) == 1 && pid == getpid());"#);
    desk.test("a.c", source, "-j 1").is("AC");
}

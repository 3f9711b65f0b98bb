fn main() {
    // `include_dir!` cannot tell Cargo what it has read.
    println!("cargo::rerun-if-changed=page");
}

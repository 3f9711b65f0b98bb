fn main() {
    // These are embedded, and Cargo would not notice a new file.
    for folder in ["tasks", "../../train/gamecoder", "../../train/recipes"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

fn main() {
    cp_io::print("Yes");
}

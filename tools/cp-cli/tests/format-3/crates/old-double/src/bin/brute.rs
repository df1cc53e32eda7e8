fn main() {
    cp_io::input! { n: cp_io::Int }
    cp_io::print(n + n);
}

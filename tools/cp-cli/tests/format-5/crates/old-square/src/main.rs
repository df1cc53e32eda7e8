fn main() {
    cp_io::input! { n: cp_io::Int }
    cp_io::answer(n * n);
}

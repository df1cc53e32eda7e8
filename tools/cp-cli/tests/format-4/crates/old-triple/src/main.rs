fn main() {
    cp_io::input! { n: cp_io::Signed }
    cp_io::answer_lines([3 * n]);
}

use tricks::double;

pub fn twice(n: u64) -> u64 {
    double!(n) * super::one()
}

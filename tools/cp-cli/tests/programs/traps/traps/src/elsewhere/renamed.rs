pub const NAME: &str = tricks::NAME;

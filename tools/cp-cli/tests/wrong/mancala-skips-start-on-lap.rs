//! Does not sow into the starting pit on a full lap, as in Oware.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut holes, mut bank) = ([4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], 13);
    for pit in text.split_whitespace().skip(1).map(|word| word.parse::<usize>().unwrap()) {
        let (start, own) = (if pit <= 6 { pit - 1 } else { pit }, bank - 6..bank);
        if !own.contains(&start) || holes[start] == 0 {
            continue;
        }
        let (mut hand, mut hole) = (std::mem::take(&mut holes[start]), start);
        while hand > 0 {
            hole = (hole + 1) % 14;
            if hole != 19 - bank && hole != start {
                holes[hole] += 1;
                hand -= 1;
            }
        }
        if own.contains(&hole) && holes[hole] == 1 && holes[12 - hole] > 0 {
            holes[bank] += std::mem::take(&mut holes[hole]) + std::mem::take(&mut holes[12 - hole]);
        }
        bank = if hole == bank { bank } else { 19 - bank };
    }
    println!("{}", holes.map(|stones| stones.to_string()).join(" "));
}

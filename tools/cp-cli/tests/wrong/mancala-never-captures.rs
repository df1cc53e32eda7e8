//! Leaves out the capture.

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
            if hole != 19 - bank {
                holes[hole] += 1;
                hand -= 1;
            }
        }

        bank = if hole == bank { bank } else { 19 - bank };
    }
    println!("{}", holes.map(|stones| stones.to_string()).join(" "));
}

use pcl_value::Number;
use proptest::prelude::*;

fn n(text: &str) -> Number {
    text.parse().unwrap()
}

fn calculate(a: &Number, operator: char, b: &Number) -> String {
    let result = match operator {
        '+' => a.add(b),
        '-' => a.subtract(b),
        '*' => a.multiply(b),
        '/' => a.divide(b),
        _ => a.remainder(b),
    };
    result.map_or_else(|error| error.to_string(), |number| number.to_string())
}

#[test]
fn written_numbers_have_512_bits() {
    let two_100 = "1267650600228229401496703205376";
    for (a, operator, b, expected) in [
        ("0.1", '+', "0.2", "0.3"),
        ("0.1", '*', "3", "0.3"),
        ("9223372036854775807", '+', "1", "9223372036854775808"),
        ("9007199254740992", '+', "1", "9007199254740993"),
        (two_100, '*', two_100, "1606938044258990275541962092341162602522202993782792835301376"),
        ("94906267", '*', "94906267", "9007199515875289"),
        ("1e308", '-', "1e308", "0"),
        ("7", '/', "2", "3.5"),
        ("-7", '%', "3", "-1"),
        ("-4", '%', "2", "0"),
        ("7.5", '%', "2", "1.5"),
        ("7.5", '%', "0", "7.5"),
        ("1e30", '%', "7", "1"),
        ("0", '*', "-1", "-0"),
        ("1", '/', "0", "+Inf"),
        ("-1e400", '/', "0", "-Inf"),
        ("1e400", '-', "Inf", "-Inf"),
        ("0", '/', "0", "zero over zero is undefined"),
        ("Inf", '-', "Inf", "infinity minus infinity is undefined"),
        ("0", '*', "Inf", "zero times infinity is undefined"),
        ("Inf", '%', "2", "a remainder with infinity is undefined"),
    ] {
        assert_eq!(calculate(&n(a), operator, &n(b)), expected, "{a} {operator} {b}");
    }
    assert_eq!(calculate(&n("1"), '/', &n("3")), format!("0.{}5", "3".repeat(154)));
    assert_eq!(n("1e400").divide(&n("1e399")).unwrap().to_f64(), 10.0);
}

#[test]
fn a_result_has_the_precision_of_its_operands() {
    let tenth = n("0.1").rounded();
    assert_eq!(calculate(&tenth, '+', &n("0.2").rounded()), "0.30000000000000004");
    assert_eq!(calculate(&tenth, '*', &tenth), "0.0100000000000000011102230246251566");
    assert_eq!(calculate(&tenth, '%', &n("0.03")), "0.010000000000000009");
    assert_eq!(calculate(&3usize.into(), '/', &7usize.into()), "0.42857142857142857144");
}

#[test]
fn a_stored_fraction_equals_the_written_one() {
    assert!(n("0.1").rounded().equals(&n("0.1")));
    assert!(!n("9007199254740993").equals(&n("9007199254740992")));
    assert!(!n("0.1").equals(&n("0.1000000000000000000001")));
    assert!(n("-Inf") < n("-1e400") && n("1e400") < n("Inf"));
}

#[test]
fn text_is_the_shortest_decimal_with_no_exponent() {
    for (text, expected) in [
        ("1e21", "1000000000000000000000"),
        ("1.50", "1.5"),
        ("007", "7"),
        ("25e-8", "0.00000025"),
        (".5", "0.5"),
    ] {
        assert_eq!(n(text).to_string(), expected);
    }
    for double in [-0.0, 1e15, -2.5e15, 1e21, 1.5e300, 1e-5, -1.25e-7, 5e-324, 2e15 + 0.5] {
        assert_eq!(Number::from_f64(double).unwrap().to_string(), double.to_string());
    }
    assert_eq!(Number::from_f64(1e15 + 0.25).unwrap().to_string(), "1000000000000000.2");
    assert_eq!(n("1e400").to_string(), format!("1{}", "0".repeat(400)));
    for text in ["", "-", ".", "e5", "1e", "1_0", "0x10", " 1", "NaN", "1e1.5", "--1", "1e+-1"] {
        assert!(text.parse::<Number>().is_err(), "{text}");
    }
}

#[test]
fn absurd_exponents_saturate() {
    assert_eq!(n("1e999999999").to_string(), "+Inf");
    assert_eq!(n("-1e99999999999999999999999").to_string(), "-Inf");
    assert_eq!(n("1e-999999999").to_string(), "0");
    assert_eq!(n("0e999999999").to_string(), "0");
    assert_eq!(calculate(&n("1e300000"), '*', &n("1e300000")), "+Inf");
    assert_eq!(n("1e300000").add(&n("1e-300000")).unwrap(), n("1e300000"));
    assert_eq!(n("1e300000").to_i64(), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn integers_are_exact(a: i64, b: i64, shift in 0..63u32) {
        let (a, b) = (i128::from(a >> shift), i128::from(b >> shift) | 1_i128);
        for (operator, expected) in [('+', a + b), ('-', a - b), ('%', a % b), ('*', (a | 1_i128) * b)] {
            let a = if operator == '*' { a | 1_i128 } else { a };
            prop_assert_eq!(calculate(&n(&a.to_string()), operator, &n(&b.to_string())), expected.to_string());
        }
    }

    #[test]
    fn decimals_print_as_written_and_round_as_doubles_do(text in "[1-9][0-9]{0,30}\\.[0-9]{0,30}[1-9]") {
        prop_assert_eq!(n(&text).to_string(), text.as_str());
        prop_assert_eq!(n(&text).to_f64(), text.parse::<f64>().unwrap());
    }
}

use data::table::{MAX_BYTES, MAX_ROWS, Progress, Reader, read};

#[test]
fn a_refusal_names_the_cause() {
    for (text, parts) in [
        (" \n\n", &["empty"][..]),
        ("x,y\n", &["no rows"]),
        ("PK\x03\x04\x14\0", &["workbook", "CSV"]),
        ("\u{fffd}\u{fffd}\x11\u{871}\x1a\u{fffd}", &["workbook", "CSV"]),
        ("x\0,\0y\0\n\x001\0,\x002\0", &["binary", "UTF-8"]),
        ("[{\"x\": 1}]", &["JSON"]),
        ("x\ty\r\n1\t2\r\n3\t1,234", &["line 3", "“1,234”", "1.234 or 1234", "Save"]),
        ("x;y\n1.234;2", &["line 2", "1.234 or 1234"]),
        ("x;y\n1.5;2\n1,5;2\n1,234;2", &["line 4"]),
        ("x,y\n1,5,2,25\n2,5,4,75", &["Line 2", "4 cells", "semicolons"]),
        ("x,y\n1,2\n3,1,000\n5,6", &["Line 3", "“3,1,000”"]),
        ("Name,Age,Score\n\"Lee, A\",20,7,5\n\"Kim, B\",21,8,5", &["4 cells", "semicolons"]),
        ("\"Name, first\",Age,Score\n\"Lee, A\",20,7,5\n\"Kim, B\",21,8,5", &["4 cells"]),
        ("Item Cost\nA (1,234)\nB (2,345)", &["“(1,234)”", "may mean"]),
        ("x\ty\n1\t185.000 €\n2\t1.250 €", &["185 or 185000"]),
        ("x\ty\n1\t1.200 €\n2\t950 €", &["1.2 or 1200"]),
        ("x\n1,5\n2,5", &["Line 2", "one number or several"]),
        ("x,y\n1,\"2\n3,4\n5,6", &["Line 2", "quotation mark"]),
        ("x,k\n1,\"a\n2,b\n3,\"c\n4,d", &["Line 2", "quotation mark"]),
        ("x y z\n1 2 3\n4 6\n7 8 9", &["Line 3", "line up"]),
    ] {
        let message = read(text).expect_err(text);
        assert!(parts.iter().all(|part| message.contains(part)), "{text:?} gave {message}");
    }
}

#[test]
fn limits_are_named() {
    let rows = |count: usize| format!("x,y\n{}", "1,2\n".repeat(count));
    assert_eq!(read(&rows(MAX_ROWS)).unwrap().rows, MAX_ROWS);
    assert!(read(&rows(MAX_ROWS + 1)).unwrap_err().contains("200,000"));
    assert!(read(&"1".repeat(MAX_BYTES + 1)).unwrap_err().contains("20 MB"));
    assert!(read(&"1,".repeat(3000)).unwrap_err().contains("2,000"));
}

#[test]
fn a_large_table_comes_in_turns_with_rising_progress() {
    let mut reader = Reader::new(format!("x,y\n{}", "1.25,2.5\n".repeat(100_000))).unwrap();
    let mut shares = Vec::new();
    while let Progress::Reading(share) = reader.advance().unwrap() {
        shares.push(share);
    }
    assert!(shares.len() > 10 && shares.is_sorted() && shares[shares.len() - 1] <= 1.0);
    assert!(reader.advance().is_err());
}

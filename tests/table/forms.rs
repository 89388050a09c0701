use super::assert_all_read;
use data::table::read;

#[test]
fn every_way_to_save_one_table() {
    let texts = [
        "x,y\n1.5,2\n-3,4000\n",
        "\u{feff}x,y\r\n1.5,2\r\n-3,4000",
        "x,y\r1.5,2\r-3,4000\r\r",
        "x;y\n1,5;2\n-3;4.000\n",
        "x;y\n1,5;2\n−3;4\u{a0}000\n",
        "x;y\n1.5;2\n-3;4'000\n",
        "x\ty\n1,5\t2\n-3\t4 000\n",
        "x,y\n\"1,5\",2\n-3,4000\n",
        "x, y\n1.5, 2\n-3, \"4,000\"\n",
        "\"x\",\"y\"\n\"1.5\",\"2\"\n\"-3\",\"4e3\"\n",
        "x y\n1.5 2\n-3 4000\n",
        "x y\n1,5 2\n-3 4000\n",
        "   x      y\n 1.5      2\n  -3   4000\n",
        "# x y\n1.5 2\n-3 4000\n",
        "| x | y |\n|---|--:|\n| 1.5 | 2 |\n| -3 | 4000 |\n",
        "```csv\nx,y\n1.5,2\n-3,4000\n```\n",
        "sep=;\nx;y\n1.5;2\n-3;4000\n",
        "x,y,\n1.5,2,\n,,\n   \n\n-3,4000,\n,,\n",
        ",x,y\n,1.5,2\n,-3,4000\n",
        "Results\nx,y\n1.5,2\n-3,4000\n",
        "Results of 2024,\n,\nx,y\n1.5,2\n-3,4000\n",
        "Results, by group\n\nx,y\n1.5,2\n-3,4000\n",
        "Results, 2024\nx,y\n1.5,2\n-3,4000\n",
        "Results of the second trial\nx y\n1.5 2\n-3 4000\n",
        "Results, in full\nx;y\n1,5;2\n-3;4000\n",
        "# Source: lab\n# Rows, 2\nx,y\n1.5,2\n# checked\n-3,4000\n",
        "Author:,Ann\nYear:,2024\nx,y\n1.5,2\n-3,4000\n",
        "x,y\n-,-\n1.5,2\n-3,4000\n",
        "x,y\n(m),kg\n1.5,2\n-3,4000\n",
        "x,y\n1.5,2\n-3,4000\nTotal,4002\nSource: the lab\n",
        "x,y\n1.5,2\n-3,4000\n\nAverage,2001\nStd Dev,2827\nMin,2\nMax,4000\nn,2\n",
        "(x, y)\n(1.5, 2)\n(-3, 4000)\n",
        "x,y\r\n(1.5,2),\r\n(-3,4000)",
        "x;y\n(1,5; 2)\n(-3; 4000)\n",
        "x,y\n[1.5, 2]\n[-3, 4000]\n",
        "x\ty\n£1.50\t$2\n-£3.00\t$4,000\n",
        "x,y\n１.５,+2\n(3),٤٠٠٠\n",
        "x,y\n1.5%,$2\n-3%,\"$4,000\"\n",
    ];
    assert_all_read(&texts.map(|text| (text, "x: 1.5 -3 | y: 2 4000")));
}

#[test]
fn tables_without_a_header() {
    let texts = [
        "1.5,2.25\n2.5,4.75",
        "1,5;2,25\n2,5;4,75",
        "1,5\t2,25\n2,5\t4,75",
        "1,5 2,25\n2,5 4,75",
        "My data\n1.5,2.25\n2.5,4.75",
    ];
    assert_all_read(&texts.map(|text| (text, "Column 1: 1.5 2.5 | Column 2: 2.25 4.75")));
    assert_all_read(&[
        ("1,2", "Column 1: 1 | Column 2: 2"),
        ("a,1\nb,2", "Column 1: 'a' 'b' | Column 2: 1 2"),
        ("1,\n2,3\n4,5", "Column 1: 1 2 4 | Column 2: _ 3 5"),
        ("a,NA\nb,3\nc,5", "Column 1: 'a' 'b' 'c' | Column 2: _ 3 5"),
        ("1\n2\n3", "Column 1: 1 2 3"),
    ]);
}

#[test]
fn names_of_every_kind() {
    assert_all_read(&[
        ("身高,Вес\n1,2", "身高: 1 | Вес: 2"),
        ("x,x,\n1,2,3", "x: 1 | x (2): 2 | Column 3: 3"),
        ("\"a, b\",\"c\r\nd\"\n1,2", "a, b: 1 | c d: 2"),
        ("<b>,=A1\n1,2", "<b>: 1 | =A1: 2"),
        ("#,y\n1,2\n2,5", "#: 1 2 | y: 2 5"),
        ("land,2019,2020\na,5,6\nb,7,8", "land: 'a' 'b' | 2019: 5 7 | 2020: 6 8"),
        (",0,1\n0,5,6\n1,7,8", "Column 1: 0 1 | 0: 5 7 | 1: 6 8"),
        ("   x  y\n0  5  6\n1  7  8", "Column 1: 0 1 | x: 5 7 | y: 6 8"),
        ("Size,,Kind\nx,y,z\n1,2,3", "x: 1 | y: 2 | z: 3"),
        ("body mass\n1\n2", "body mass: 1 2"),
        ("a,b\nc,d\ne,f", "a: 'c' 'e' | b: 'd' 'f'"),
    ]);
}

#[test]
fn a_missing_cell_is_never_zero() {
    assert_all_read(&[
        ("x,y\n1,2\n2,\n3,6", "x: 1 2 3 | y: 2 _ 6"),
        ("x,y\n1,2\n2\n3,6", "x: 1 2 3 | y: 2 _ 6"),
        ("x\ty\n\t2\n2\t4", "x: _ 2 | y: 2 4"),
        ("x,y\nNA,NA\n1,#DIV/0!\n2,-\n3,6", "x: _ 1 2 3 | y: _ _ _ 6"),
        (
            "x,y\nabout 1,2\n2,inf\n3,1e999\n4,8\n5,9",
            "x: 'about 1' 2 3 4 5 | y: 2 'inf' '1e999' 8 9",
        ),
        ("k,y\na,unknown\nb,1\nc,2", "k: 'a' 'b' 'c' | y: 'unknown' 1 2"),
        ("x\ty\tz\n1\t\t3\n4\t\t6", "x: 1 4 | y: _ _ | z: 3 6"),
        ("x,k\n1,+\n2,-\n3,None", "x: 1 2 3 | k: '+' '-' 'None'"),
        ("x   y   z\n1   2   3\n4       6\n7   8   9", "x: 1 4 7 | y: 2 _ 8 | z: 3 6 9"),
        (
            "town name   x   y\nNew York        2\nRome        3   4",
            "town name: 'New York' 'Rome' | x: _ 3 | y: 2 4",
        ),
    ]);
}

#[test]
fn a_date_is_never_a_number() {
    for date in ["2024-01-31", "31/01/2024", "31.01.2024", "1.2.24", "20240131", "01.2024", "9:30"]
    {
        assert_all_read(&[(&format!("t;y\n{date};2,5"), &format!("t: '{date}' | y: 2.5"))]);
    }
    assert_all_read(&[
        ("Month,y\n202401,202401", "Month: '202401' | y: 202401"),
        ("Month;y\n1.2024;1\n12.2024;2", "Month: '1.2024' '12.2024' | y: 1 2"),
        ("date,y\n45322,45322", "date: '45322' | y: 45322"),
        ("t,y\n31 Jan 2024,1\n2024-02,2", "t: '31 Jan 2024' '2024-02' | y: 1 2"),
        (
            "t,y\n2024-01-31 09:30,1\n2024-01-31 10:30,2",
            "t: '2024-01-31 09:30' '2024-01-31 10:30' | y: 1 2",
        ),
    ]);
}

#[test]
fn three_digits_after_a_mark_are_settled_by_the_other_cells() {
    assert_all_read(&[
        ("x\ty\n1,234\t1\n0,5\t2", "x: 1.234 0.5 | y: 1 2"),
        ("x\ty\n1,234\t1\n12,34,567\t2", "x: 1234 1234567 | y: 1 2"),
        ("x;y\n1.234;0.5", "x: 1.234 | y: 0.5"),
        ("x;y\n1,234;1", "x: 1.234 | y: 1"),
        ("x,y\n1.234,1", "x: 1.234 | y: 1"),
        ("x,y\n\"1,234\",1", "x: 1234 | y: 1"),
    ]);
}

#[test]
fn what_is_skipped_or_assumed_is_said() {
    assert!(read("x,y\n1.234,2\n3,\n").unwrap().notes.is_empty());
    for (text, note) in [
        ("Trial\nx,y\n1,2", "starts at line 2"),
        ("1,2\n3,4", "No line names"),
        ("x,y\n\"1,234\",1", "“1,234” was read as 1234"),
        ("x,y\n1,2\n3,4\nTotal,6", "“Total”"),
        ("x,y\n2.5,€12.500", "“€12.500” was read as 12.5"),
        ("x\ty\n1.500\t185.000 €", "“1.500” was read as 1500"),
        ("\"x\",\"y\"\n\"a\",1,2\n\"b\",3,4", "taken for row labels"),
        ("x y\na 1 2\nb 3 4", "taken for row labels"),
        ("k,y\na,1\nb,2\nTotal,9\nc,4", "“Total” was read as data"),
        ("x,y\n1,2\n3,four", "“four” in row 2"),
        ("x,y\n1,2\n3\n4,5", "1 line stops short"),
        ("x,k\n1,yes\n2,Yes", "“Yes” and “yes”"),
    ] {
        let notes = read(text).unwrap().notes;
        assert!(notes.iter().any(|it| it.contains(note)), "{text:?} gave {notes:?}");
    }
}

#[test]
fn points_in_brackets() {
    let texts = [
        "(1,2)\n(3,400)",
        "(1, 2), (3, 400).",
        "{(1,2), (3,400)}",
        "[(1, 2), (3, 400)]",
        "(1,2); (3,400)",
        "A(1,2)\nB = (3,400)",
        "A (1,2)\nB (3,400)",
        "1. (1,2)\n2. (3,400)",
        "My points\n\n(1,2)\n(3,400)",
    ];
    assert_all_read(&texts.map(|text| (text, "Column 1: 1 3 | Column 2: 2 400")));
    assert_all_read(&[
        ("x;y\n(1,5);(2,5)", "x: -1.5 | y: -2.5"),
        ("Item Cost\nA (1,234.50)\nB (2,345)", "Item: 'A' 'B' | Cost: -1234.5 -2345"),
        ("x,y\n(1),(2)", "x: -1 | y: -2"),
    ]);
}

#[test]
fn closing_rows_are_told_from_names_that_sound_like_them() {
    let table = |ending: &str| format!("name,hours,mark\nAnn,2,50\nBo,4,61\nCy,9,90\n{ending}");
    for ending in [
        "Average,5,67\nStd Dev,3.6,20.7",
        "Class average,5.1,66",
        "Mean (n = 3):,5,67",
        "Average score,5,67\nSt. Dev.,3.61,20.66",
        "Max,9,90\nMin,2,50",
        "SD,3.61,20.66",
        "TOTAL,15,201\nCount,3,3\nSource: the register",
        "ИТОГО,15,201",
    ] {
        let table = read(&table(ending)).unwrap();
        let noted = table.notes.iter().filter(|note| note.contains("closing line")).count();
        assert_eq!((table.rows, noted), (3, ending.lines().count()), "{ending}");
    }
    assert_eq!(read("x,y,\n1,2,\n2,4,\n3,7,\n2,4.33,Average").unwrap().rows, 3);
    assert_eq!(read("x,y,\n1,2,\n2,4,\n3,7,\n6,13,Team total").unwrap().rows, 3);
    assert_eq!(read("x,y,k\n1,2,Poor\n2,4,Good\n3,7,Average").unwrap().rows, 3);
    for ending in ["Max,3,55", "Dev,3,55", "Mean Girls,3,55", "Max,9,95\nAverage,6,74"] {
        assert_eq!(read(&table(ending)).unwrap().rows, 4, "{ending}");
    }
}

#[test]
fn money_is_grouped_in_thousands_unless_it_is_a_small_price() {
    assert_all_read(&[
        ("x\ty\n1\t$185,000\n2\t$1,250", "x: 1 2 | y: 185000 1250"),
        ("x\ty\n1\t185.000 €\n2\t91.250 €", "x: 1 2 | y: 185000 91250"),
        ("x;y\n1;€ 185.000", "x: 1 | y: 185000"),
        ("x\ty\n85,5\t185.000 €", "x: 85.5 | y: 185000"),
        ("x,y\n1,185.000 €", "x: 1 | y: 185000"),
        ("x\ty\n1\t$185,000\n2\t1,250", "x: 1 2 | y: 185000 1250"),
        ("x\ty\n1\t$3.459", "x: 1 | y: 3.459"),
        ("x;y\n1;1,659 €", "x: 1 | y: 1.659"),
        ("x;y\n1;12,659 €\n2;0,5 €", "x: 1 2 | y: 12.659 0.5"),
        ("x\ty\n1.500\t185.000 €", "x: 1500 | y: 185000"),
        ("x\ty\n1,500\t$185,000", "x: 1500 | y: 185000"),
        ("x,y\n1,$5.50\n2,7\n3,€2", "x: 1 2 3 | y: '$5.50' 7 '€2'"),
        ("x,y\n1,$5.50\n2,7\nCount,2", "x: 1 2 | y: 5.5 7"),
        ("x,y\n1,50%\n2,60%\n3,0.7", "x: 1 2 3 | y: 50 60 '0.7'"),
        ("x;y\n1;12,659%", "x: 1 | y: 12.659"),
    ]);
}

#[test]
fn a_round_price_is_not_thousands_and_other_cells_outrank_a_currency_sign() {
    assert_all_read(&[
        ("p;l\n1,659 €;40,5\n1,700 €;21,25", "p: 1.659 1.7 | l: 40.5 21.25"),
        ("p;l\n1,600 €;40\n1,700 €;21", "p: 1.6 1.7 | l: 40 21"),
        ("p;l\n9,950 €;40\n10,050 €;21", "p: 9.95 10.05 | l: 40 21"),
        ("p;l\n12,659 €;40,5", "p: 12.659 | l: 40.5"),
        ("p,q\n€1.085,1.234\n€1.100,2.345", "p: 1.085 1.1 | q: 1.234 2.345"),
        ("p\tq\tr\n€1.085\t2.5\t1.234\n€1.100\t3\t2", "p: 1.085 1.1 | q: 2.5 3 | r: 1.234 2"),
    ]);
}

#[test]
fn whatever_follows_a_true_total_or_average_closes_the_table() {
    let table = |ending: &str| read(&format!("Name,x,y\nAnn,1,2\nBob,2,4\nCy,3,7\n{ending}"));
    for ending in [
        "Total,6,13\nPercent,30,70",
        "Average,2,4.33\nStDevP,0.82,2.05",
        "Average,2,4.33\nCV,0.5,0.58\nSlope,2.5,\nCount,3,3",
        "Min,1,2\nMax,3,7\nMean,2,4.3\nIQR,1,2.5",
    ] {
        let table = table(ending).unwrap();
        let noted = table.notes.iter().filter(|note| note.contains("closing line")).count();
        assert_eq!((table.rows, noted), (3, ending.lines().count()), "{ending}");
    }
    for ending in ["Subtotal,6,13", "Max,3,7", "Average,3,7", "Total,6,13\nAnn,5,5"] {
        let rows = table(&format!("{ending}\nDi,4,9")).unwrap().rows;
        assert_eq!(rows, 4 + ending.lines().count(), "{ending}");
    }
    assert_eq!(table("Total 2023,6,13\nDi,4,9\nTotal 2024,4,9").unwrap().rows, 5);
}

#[test]
fn a_name_that_ends_like_a_summary_is_data_unless_it_sums_up() {
    let rows = |last: &str| read(&format!("k,x,y\na,2,50\nb,4,61\nc,9,90\n{last}")).unwrap().rows;
    for label in ["\"Pierre, SD\"", "Dim sum", "Kapil Dev", "Above average"] {
        assert_eq!(rows(&format!("{label},7,55")), 4, "{label}");
    }
    for last in ["Team total,15,201", "Team median,4,61", "Sample variance,13,427", "Std Dev,1,1"] {
        assert_eq!(rows(last), 3, "{last}");
    }
}

#[test]
fn units_in_cells_do_not_make_spaces_the_separator() {
    let text = "Height,Weight\n170 cm,60 kg\n180 cm,75 kg\n160 cm,55 kg";
    let cells = "Height: '170 cm' '180 cm' '160 cm' | Weight: '60 kg' '75 kg' '55 kg'";
    assert_all_read(&[(text, cells), (&text.replace(',', ", "), cells)]);
    let notes = read(text).unwrap().notes;
    assert!(notes[0].contains("“170 cm” has a unit"), "{notes:?}");
}

from tools.fuzz import fault, results


def test_damaged_samples_each_get_a_clean_result():
    checked = list(results(count=120, seed=0))
    assert {case.name: fault(report) for case, report in checked if fault(report)} == {}
    assert {"pass", "fail", "error"} <= {report.verdict for _, report in checked}

from tests.rules import case_runner


def pytest_generate_tests(metafunc):
    cases = case_runner.load(metafunc.config.getoption("--cases"))
    assert cases, "the folder holds no cases"
    metafunc.parametrize(("file", "case"), [each[1:] for each in cases], ids=[each[0] for each in cases])


def test_case(file, case):
    case_runner.run(file, case)

from secondwind.browser.page import start

start()

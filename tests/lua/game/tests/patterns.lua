local expect = require("expect")

local cases = {
  { "find", "hello world", "o w", wanted = "5 7" },
  { "find", "a.b", ".", 1, true, wanted = "2 2" },
  { "find", "abc", "", 10, wanted = "4 3" },
  { "find", "abcabc", "(b)(c)", -3, wanted = "5 6 b c" },
  { "find", "a\0b", "%z", wanted = "2 2" },
  { "match", "key = 12", "^(%w+)%s*=%s*(%d+)$", wanted = "key 12" },
  { "match", "f(a(b)c)d", "%b()", wanted = "(a(b)c)" },
  { "match", "THE (quick) fox", "%f[%l]%a+", wanted = "quick" },
  { "match", "abab", "()(ab)%2()", wanted = "1 ab 5" },
  { "match", "<a><b>", "<(.-)>", wanted = "a" },
  { "match", "x]-y", "[]-]+", wanted = "]-" },
  { "match", "abc", "[^%a]", wanted = "" },
  { "gsub", "abc", "", "-", wanted = "-a-b-c- 4" },
  { "gsub", "abc", "%w", "%0%%", 2, wanted = "a%b%c 2" },
  { "gsub", "a b", "(%w) (%w)", "%2 %1", wanted = "b a 1" },
  { "gsub", "aaa", "^a", "b", wanted = "baa 1" },
  { "gsub", "ab", ".", { a = 1, b = false }, wanted = "1b 2" },
  { "gsub", "ab", ".", string.upper, wanted = "AB 2" },
}
for _, case in ipairs(cases) do
  expect.list({ string[case[1]](unpack(case, 2)) }, case.wanted)
end

local words = {}
for word in ("a,,b"):gmatch("[^,]*") do
  words[#words + 1] = "<" .. word .. ">"
end
expect.list(words, "<a> <> <> <b> <>")

-- Long enough for the matcher to look at the clock in the middle of searches.
local count, text = 0, ("key=value; "):rep(40000)
for at, key, equals, value, after in text:gmatch("()(%a+)(=)(%a+)()") do
  count = count + (text:sub(at, after - 1) == key .. equals .. value and 1 or 0)
end
expect.equal(count, 40000)
expect.list({ string.find(12345, 34, "2") }, "3 4")
expect.refusal("bad argument #1 to 'find' (string expected, got nil)", string.find, nil, "a")

for _, malformed in ipairs({ "[a", "%", "(a", "a)", "%1", "%b", "%fa" }) do
  expect.equal(pcall(string.match, "a", malformed), false)
end

# Each document is a table of rules, one a line, about `self` under `schema`: those that are true,
# those that end in an error, and those for which the server refuses the CRD.
name: literals and operators
holds: |
  1 + 2 * 3 == 7 && (1 + 2) * 3 == 9
  7 / 2 == 3 && -7 / 2 == -3 && -7 % 2 == -1
  10 - 3 - 2 == 5 && 1 -1 == 0
  0x1F == 31 && 0x1Fu == 31u && 007 == 7
  -9223372036854775808 < 0 && 18446744073709551615u > 0u
  --1 == 1 && !!true && -(-2) == 2
  .5 + 1e1 + 2.5E-1 == 10.75
  1.0 / 0.0 > 1e308
  0.0 / 0.0 != 0.0 / 0.0
  1 < 1.5 && 2u > 1 && 1.0 <= 1u && -1 < 0u
  dyn(1) == 1.0 && dyn(1u) == 1 && dyn(1) != 'a'
  false < true && 'a' < 'b' && 'Z' < 'a' && b'a' < b'b'
  'a' + "b" + '''c''' + """d""" == 'abcd'
  r'\n' == '\\n' && R"\d" == '\\d'
  '\x41\101\u0041\U00000041\X41' == 'AAAAA'
  '\a\b\f\n\r\t\v\`\?\"\''.size() == 11
  b'\xff\377'.size() == 2 && b'é'.size() == 2 && '\xff'.size() == 1
  br'\x' == b'\\x' && b'a' + b'b' == b'ab'
  '''it's''' == "it's"
  true // and a comment
  (true ? 1 : false ? 2 : 3) == 1
  true || 1 / 0 == 0
  1 / 0 == 0 || true
  !(1 / 0 == 0 && false)
  true ? true : 1 / 0 == 0
  [1, 2,] == [1, 2] && {'a': 1,} == {'a': 1} && [,] == []
  [1] + [2] == [1, 2] && [1, 2] != [2, 1]
  {'a': 1, 'b': 2} == {'b': 2, 'a': 1} && {'a': 1} != {'a': 2}
  {'a': 1, 'a': 2}['a'] == 2
  {1: 'a'}[1] == 'a' && {true: 1}[true] == 1 && {'a': 1}.a == 1
  [1, 2][dyn(1u)] == 2 && [1, 2][dyn(1.0)] == 2
  2 in [1, 2] && !(3 in []) && 'a' in {'a': 1} && [1] in [[1]]
  dyn(2.0) in [1, 2]
  has({'a': 1}.a) && !has({'a': 1}.b)
  size([1]) + size({}) + size('añb') + size(b'ab') + [1].size() == 7
  [dyn(1), dyn('a')].size() == 2 && [[], [1]].size() == 2
  null == null && dyn(null) != 0
  type(1) == int && type(1u) == uint && type(1.0) == double && type('') == string
  type([]) == list && type({}) == map && type(null) == null_type && type(int) == type
  type(b'') == bytes && type(true) == bool && type(optional.none()) == optional_type
  type(duration('1s')) == google.protobuf.Duration && type(timestamp(0)) == google.protobuf.Timestamp
  type(ip('::1')) == net.IP && type(cidr('::/0')) == net.CIDR
  .self == self
errors: |
  9223372036854775807 + 1 > 0
  -9223372036854775808 - 1 < 0
  -9223372036854775808 / -1 > 0
  -9223372036854775808 % -1 == 0
  4611686018427387904 * 2 > 0
  0u - 1u > 0u
  1 % 0 == 0
  1u / 0u == 0u
  0.0 / 0.0 < 1.0
  [1][1] == 1
  [1][-1] == 1
  [1][dyn(0.5)] == 1
  {'a': 1}.b == 1
  1 / 0 == 0 || false
  true && 1 / 0 == 0
  1 / 0 == 0 ? true : true
  dyn(1) + 1.0 == 2.0
  dyn('a') < 1
  dyn(1) || false
  dyn(1).size() == 1
  dyn(1).a == 1
refused: |
  1 == 1.0
  1 + 1u == 2u
  'a' + 1 == 'a1'
  1.5 % 1.0 == 0.5
  -1u == 1u
  [1, 'a'].size() == 2
  [1, dyn(1)].size() == 2
  {'a': 1, 'b': 'c'}.size() == 2
  (true ? 1 : 'a') == 1
  1 ? true : false
  1 && true
  'a' in [1]
  [1] < [2]
  'a'[0] == 'a'
  'a' == null
  [] == null
  1
  dyn(true)
  true ? true : dyn(true)
  9223372036854775808 > 0
  1e999 > 0.0
  0X1 == 1
  1. == 1.0
  '\d' == ''
  '\ud800' == ''
  b'\u0041' == b'A'
  rb'a' == b'a'
  'open == 1
  1 = 1
  true & true
  true and true
  -!true
  size('a',) == 1
  [1,,] == [1]
  (true
  true ? true ? true : true : true
  nobody == 1
  nothing(1)
  'a'.nothing()
  'a'.startsWith()
  startsWith('a', 'a')
  namespace == 1
  has(self)
  has(self['a'])
  self.`a-b` == 1
  Thing{a: 1} == 1
  dyn == dyn
---
name: macros
holds: |
  [1, 2].all(n, n > 0) && [].all(n, false) && ![1, 2].all(n, n > 1)
  [1, 2].exists(n, n == 2) && ![].exists(n, true)
  [1, 2].exists_one(n, n > 1) && ![2, 2].exists_one(n, n > 1)
  [1, 2].map(n, n * 2) == [2, 4] && [1, 2].map(n, n > 1, n * 2) == [4]
  [1, 2, 3].filter(n, n % 2 == 1) == [1, 3]
  {'a': 1}.all(k, k == 'a') && {'a': 1}.map(k, k + k) == ['aa'] && {'a': 1}.filter(k, true) == ['a']
  [0, 1].exists(n, 1 / n == 1)
  ![0, 2].all(n, 1 / n == 1)
  [[1], [2]].all(n, n.all(n, n > 0))
  [1].all(self, self == 1)
  ['a'].all(type, type == 'a')
  [1, 2].all(a, [1, 2].exists(b, a == b))
  [5, 6].all(i, n, n == i + 5) && {'a': 1}.exists(k, v, k == 'a' && v == 1)
  [5, 5].existsOne(i, n, i == 1) && [5, 5].exists_one(i, n, i == 1)
  [5, 6].transformList(i, n, i + n) == [5, 7] && [5, 6].transformList(i, n, i > 0, n) == [6]
  {'a': 1}.transformList(k, v, k) == ['a']
  [5].transformMap(i, n, n + 1) == {0: 6} && {'a': 1, 'b': 2}.transformMap(k, v, v > 1, k) == {'b': 'b'}
  {'a': 1}.transformMapEntry(k, v, {v: k}) == {1: 'a'}
  [1, 2].transformMapEntry(i, n, i > 0, {n: i, 9: 9}) == {2: 1, 9: 9}
errors: |
  [0, 1].all(n, 1 / n == 1)
  [1, 0].exists_one(n, 1 / n == 1)
  [0].map(n, 1 / n).size() == 1
  [0].filter(n, 1 / n == 1).size() == 0
  [1, 1].transformMapEntry(i, n, {n: i}).size() == 1
  dyn(1).all(n, true)
refused: |
  [1].all(n, n)
  [1].filter(n, n).size() == 1
  [1].all(1, true)
  [1].all(n)
  [1].all(n, n, true)
  [1].existsOne(n, true)
  'abc'.all(c, true)
  [1].all(n, true) && n == 1
  [1].transformMapEntry(i, n, n).size() == 1
  cel.bind(n, 1, n == 1)
---
name: optionals
holds: |
  optional.of(1).hasValue() && !optional.none().hasValue() && optional.of(1).value() == 1
  optional.none().orValue(2) == 2 && optional.of(1).orValue(1 / 0) == 1
  optional.none().or(optional.of(2)) == optional.of(2) && optional.of(1) != optional.none()
  !optional.ofNonZeroValue('').hasValue() && !optional.ofNonZeroValue([]).hasValue()
  optional.ofNonZeroValue(1).hasValue() && !optional.ofNonZeroValue(duration('0s')).hasValue()
  {'a': 1}.?b.orValue(3) == 3 && {'a': 1}[?'a'] == optional.of(1)
  [1][?0].hasValue() && ![1][?1].hasValue() && ![1][?-1].hasValue()
  {'a': {'b': 1}}.?a.b == optional.of(1) && !{'a': {'b': 1}}.?a.c.hasValue() && !{'a': {'b': 1}}.?z.b.hasValue()
  {'a': [1]}.?a[0].value() == 1 && !{'a': [1]}.?a[5].hasValue()
  has({'a': {'b': 1}}.?a.b) && !has({'a': {'b': 1}}.?z.b)
  [?optional.of(1), ?optional.none(), 2] == [1, 2]
  {?'a': optional.of(1), ?'b': optional.none()} == {'a': 1}
  optional.of(1).optMap(n, n + 1) == optional.of(2) && !{'a': 1}.?b.optMap(n, n + 1).hasValue()
  optional.of(1).optFlatMap(n, [7, 8][?n]).value() == 8
  [1, 2].first().value() == 1 && [1, 2].last().value() == 2 && ![].last().hasValue()
  optional.unwrap([optional.of(1), optional.none()]) == [1] && [optional.of(1)].unwrapOpt() == [1]
errors: |
  optional.none().value() == 1
  {'a': {'b': 1}}.z.?b.hasValue()
refused: |
  optional.of(1) == 1
  optional.of(1).orValue('a') == 1
  optional.of(true)
  [?1] == [1]
  has({'a': 1}.?a)
  'a'.?size().hasValue()
  'a'.optMap(n, n).hasValue()
---
name: conversions and times
holds: |
  int('-12') == -12 && int('+1') == 1 && int(2.9) == 2 && int(-2.9) == -2 && int(2u) == 2
  uint('12') == 12u && uint(2.9) == 2u && uint(2) == 2u
  double('1e3') == 1000.0 && double(1) == 1.0 && double('-inf') < 0.0 && double('0x1.8p1') == 3.0
  bool('T') && !bool('0') && bool(true) && bytes('é') == b'\xc3\xa9' && string(b'ab') == 'ab'
  string(1) == '1' && string(1u) == '1' && string(true) == 'true'
  string(1.5) == '1.5' && string(100000.0) == '100000' && string(1e6) == '1e+06' && string(0.00001) == '1e-05'
  string(1.0 / 0.0) == '+Inf' && string(0.0 / 0.0) == 'NaN'
  string(duration('1h1.5s')) == '3601.5s' && int(duration('1s')) == 1000000000
  string(timestamp('2024-02-29T12:00:00.250+01:00')) == '2024-02-29T12:00:00.25+01:00'
  int(timestamp('1970-01-01T00:01:00Z')) == 60 && timestamp(60) == timestamp('1970-01-01T01:01:00+01:00')
  int(timestamp('1969-12-31T23:59:59.5Z')) == -1
  duration('90m') == duration('1.5h') && duration('1ms') < duration('1s') && duration('0') == duration('0s')
  duration('1h') + duration('1m') - duration('1s') == duration('3659s')
  timestamp('2024-01-01T00:00:00Z') + duration('24h') == timestamp('2024-01-02T00:00:00Z')
  duration('1h') + timestamp(0) - duration('1h') == timestamp(0) && timestamp(90) - timestamp(0) == duration('90s')
  duration('150m').getHours() == 2 && duration('150m').getMinutes() == 150
  duration('1.5s').getSeconds() == 1 && duration('1.5s').getMilliseconds() == 1500
  [timestamp('2024-03-10T05:06:07.089Z')].all(t, [t.getFullYear(), t.getMonth(), t.getDate(), t.getDayOfMonth()] == [2024, 2, 10, 9])
  [timestamp('2024-03-10T05:06:07.089Z')].all(t, [t.getDayOfYear(), t.getDayOfWeek(), t.getMilliseconds()] == [69, 0, 89])
  [timestamp('2024-03-10T05:06:07+02:00')].all(t, [t.getHours(), t.getMinutes(), t.getSeconds()] == [3, 6, 7])
  timestamp(0).getHours('+05:30') == 5 && timestamp(0).getMinutes('-00:15') == 45 && timestamp(0).getHours('UTC') == 0
  timestamp('2024-07-01T12:00:00Z').getHours('Europe/Paris') == 14
errors: |
  int('1' + '.5') == 1
  int(1e18 * 10.0) == 1
  uint(0 - 1) == 1u
  uint('+' + '1') == 1u
  double('1e' + '999') > 0.0
  bool('y' + 'es')
  string(b'\xff' + b'') == ''
  duration('1' + 'd') > duration('1h')
  duration(0 + 1) > duration('1h')
  timestamp('2024-02-30' + 'T00:00:00Z') > timestamp(0)
  timestamp('0001-01-01T00:00:00Z') - duration('1s') < timestamp(0)
  timestamp('9999-01-01T00:00:00Z') - timestamp(0) > duration('1s')
  duration('2562047h') + duration('1h') > duration('1s')
  timestamp(0).getHours('Middle/Earth') == 0
refused: |
  int('one') == 1
  duration('1d') > duration('1h')
  timestamp('2024-01-01') > timestamp(0)
  int(true) == 1
  string([1]) == ''
  string(quantity('1')) == '1'
  -duration('1s') < duration('1s')
  timestamp(0) + timestamp(0) > timestamp(0)
  duration('1h').getFullYear() == 0

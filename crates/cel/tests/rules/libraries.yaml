name: strings
holds: |
  'hello'.contains('ell') && 'hello'.startsWith('he') && 'hello'.endsWith('lo') && ''.contains('')
  'añb'.charAt(1) == 'ñ' && 'ab'.charAt(2) == ''
  'añbñ'.indexOf('ñ') == 1 && 'añbñ'.indexOf('ñ', 2) == 3 && 'a'.indexOf('z') == -1 && 'a'.indexOf('a', 9) == -1
  'añbñ'.lastIndexOf('ñ') == 3 && 'añbñ'.lastIndexOf('ñ', 2) == 1 && 'ab'.lastIndexOf('') == 2
  'aaa'.lastIndexOf('aa', 2) == 1 && 'a'.indexOf('', 7) == 7 && ''.lastIndexOf('a') == -1 && 'ab'.lastIndexOf('a', 2) == -1
  'AÑb'.lowerAscii() == 'aÑb' && 'añb'.upperAscii() == 'AñB'
  'aaa'.replace('a', 'b') == 'bbb' && 'aaa'.replace('a', 'b', 2) == 'bba' && 'aa'.replace('a', 'b', -1) == 'bb'
  'añ'.replace('', '-') == '-a-ñ-' && 'a'.replace('a', 'b', 0) == 'a'
  'a,b,'.split(',') == ['a', 'b', ''] && ''.split(',') == [''] && ''.split('') == []
  'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'a,b'.split(',', 0) == [] && 'a,b'.split(',', -1).size() == 2
  'añb'.split('') == ['a', 'ñ', 'b'] && 'añb'.split('', 2) == ['a', 'ñb']
  'añb'.substring(1) == 'ñb' && 'añb'.substring(1, 2) == 'ñ' && 'a'.substring(1, 1) == ''
  ' \t a b\n\u00a0'.trim() == 'a b'
  'a,b'.split(',').size() == 2 && [].join().size() == 0
  strings.quote('a"b\n\\é') == '"a\\"b\\n\\\\é"'
  '%s is %d%%'.format(['x', 5]) == 'x is 5%'
  '%s %s %s %s'.format([true, null, 1.5, duration('1m')]) == 'true null 1.5 60s'
  '%s'.format([[1, 'a', 2.5, b'b', duration('1s')]]) == '[1, "a", 2.500000, b"b", duration("1s")]'
  '%s'.format([{'b': 1, 'a': [null]}]) == '{"a":[null], "b":1}'
  '%b %b %o %x %X %x'.format([5, true, 8, -255, 255u, 'hi']) == '101 1 10 -ff FF 6869'
  '%f %.2f %.0f'.format([1.5, -1234567.891, 2.5]) == '1.500000 -1,234,567.89 2'
  '%e'.format([1052.032911275]) == '1.052033×10⁰³'
  '%f %f'.format(['NaN', '-Infinity']) == 'NaN -∞'
  '%s'.format([type(1)]) == 'int'
  'abc'.matches('b') && !'abc'.matches('^b') && matches('abc', '^a.c$') && 'a'.matches('' + 'A|a')
  'a 12 345'.find('[0-9]+') == '12' && 'a'.find('[0-9]') == ''
  'a 12 345'.findAll('[0-9]+') == ['12', '345'] && '1 2'.findAll('\\d', 1) == ['1'] && '1'.findAll('\\d', 0) == []
  'baab'.findAll('a*') == ['', 'aa', '']
errors: |
  'a'.charAt(2) == ''
  'a'.substring(2) == ''
  'ab'.substring(2, 1) == ''
  'a'.indexOf('a', -1) == 0
  ('%d' + '').format(['a']) == ''
  ('%d' + '').format([]) == ''
  '%f'.format(['one']) == ''
  'a'.matches('(' + '')
refused: |
  'a'.matches('(')
  'a'.matches('(?=a)')
  'a'.find('[') == ''
  '%d'.format(['a']) == ''
  '%d'.format([1, 2]) == ''
  '%d %d'.format([1]) == ''
  '%z'.format([1]) == ''
  '%f'.format([1]) == ''
  'ab'.reverse() == 'ba'
  [1].join() == '1'
  base64.encode(b'a') == 'YQ=='
  regex.replace('a', 'a', 'b') == 'b'
---
name: lists and sets
schema:
  type: object
  properties:
    words: {type: array, maxItems: 4, items: {type: string, maxLength: 30}}
    none: {type: array, maxItems: 4, items: {type: number}}
self: {words: [pear, apple, a rather longer name], none: []}
holds: |
  [1, 1, 2].isSorted() && ![2, 1].isSorted() && [].isSorted() && !self.words.isSorted()
  [1, 2].sum() == 3 && [0.5, 1.0].sum() == 1.5 && [duration('1s'), duration('2s')].sum() == duration('3s')
  self.none.sum() + 1.0 == 1.0
  [2, 1, 3].min() == 1 && [2, 3, 1].max() == 3 && self.words.max() == 'pear'
  [1, 2, 1].indexOf(1) == 0 && [1, 2, 1].lastIndexOf(1) == 2 && self.words.indexOf('fig') == -1
  self.words.join('/').startsWith('pear/apple/') && self.words.join().size() == 29
  'apple' in self.words
  sets.contains([1, 2], [2, 2]) && !sets.contains([1], [2]) && sets.contains([1], [])
  sets.equivalent([1, 2], [2, 1, 1]) && !sets.equivalent([1, 2], [1])
  sets.intersects(self.words, ['fig', 'pear']) && !sets.intersects([1], [])
errors: |
  self.none.min() == 0.0
  self.none.max() == 0.0
refused: |
  self.words.sum() == ''
  [[1]].isSorted()
  sets.contains([1], ['a'])
  [2, 1].sort() == [1, 2]
  [1, 1].distinct() == [1]
  [[1]].flatten() == [1]
  [1, 2].slice(0, 1) == [1]
  [1, 2].reverse() == [2, 1]
  lists.range(1) == [0]
  math.greatest(1, 2) == 2
  ['a', 'b'].join('-') == self.words.join('-').lowerAscii() + ['c'].join()
---
name: addresses
holds: |
  isURL('https://example.com') && isURL('/path') && !isURL('example.com') && !isURL('https://a b/')
  [url('HTTPS://me@example.com:8443/a b?x=1&x=2&y#top')].all(u, u.getScheme() == 'https' && u.getPort() == '8443')
  url('https://[::1]:80/').getHost() == '[::1]:80' && url('https://[::1]:80/').getHostname() == '::1'
  url('https://example.com/a b/%41').getEscapedPath() == '/a%20b/A' && url('/%41').getEscapedPath() == '/%41'
  url('/?x=1&x=a+b&y').getQuery() == {'x': ['1', 'a b'], 'y': ['']}
  url('https://example.com') == url('HTTPS://example.com')
  isIP('10.0.0.1') && isIP('::1') && !isIP('010.0.0.1') && !isIP('::ffff:10.0.0.1') && !isIP('fe80::1%eth0')
  ip('10.0.0.1').family() == 4 && ip('::1').family() == 6 && ip('::1') == ip('0::1')
  ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('0:0::1')) == '::1'
  ip('0.0.0.0').isUnspecified() && ip('127.8.0.1').isLoopback() && ip('169.254.0.1').isLinkLocalUnicast()
  ip('224.0.0.9').isLinkLocalMulticast() && ip('ff02::1').isLinkLocalMulticast() && !ip('224.0.1.1').isLinkLocalMulticast()
  ip('192.168.0.1').isGlobalUnicast() && !ip('255.255.255.255').isGlobalUnicast() && !ip('fe80::1').isGlobalUnicast()
  isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0') && !isCIDR('10.0.0.0/33') && !isCIDR('10.0.0.0/08')
  cidr('10.0.0.0/8').containsIP(ip('10.1.2.3')) && !cidr('10.0.0.0/8').containsIP('::1')
  cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && !cidr('10.0.0.0/16').containsCIDR(cidr('10.0.0.0/8'))
  cidr('10.1.2.3/8').ip() == ip('10.1.2.3') && string(cidr('10.1.2.3/8').masked()) == '10.0.0.0/8'
  cidr('::/0').prefixLength() == 0 && cidr('::/0').containsIP('ff::1')
errors: |
  url('example.com').getHost() == ''
  ip('10.0.0').family() == 4
  ip.isCanonical('nonsense')
  cidr('10.0.0.0').prefixLength() == 0
  cidr('10.0.0.0/8').containsIP('nonsense')
refused: |
  url('/').getPath() == '/'
  ip('::1').isCanonical()
  ip('::1') == '::1'
---
name: quantities, versions and formats
holds: |
  isQuantity('1.5Gi') && isQuantity('1e3') && !isQuantity('1GB') && !isQuantity('') && !isQuantity('1K')
  quantity('1k') == quantity('1000') && quantity('1Ki').compareTo(quantity('1k')) == 1
  quantity('100m').isLessThan(quantity('1')) && quantity('1').isGreaterThan(quantity('-1'))
  quantity('1Ki').asInteger() == 1024 && !quantity('1000m').isInteger() && !quantity('1.0').isInteger()
  quantity('1.5k').isInteger() && !quantity('1.5Ki').isInteger() && !quantity('10E').isInteger()
  quantity('1k').add(1).sub(quantity('2')).asInteger() == 999 && quantity('1').add(quantity('1m')).sub(1).compareTo(quantity('1m')) == 0
  quantity('500m').asApproximateFloat() == 0.5 && sign(quantity('-2')) == -1
  quantity('0.1n') == quantity('1n') && quantity('16Ei') == quantity('9223372036854775807')
  isSemver('1.2.3-rc.1+b7') && !isSemver('v1.2.3') && !isSemver('1.2') && !isSemver('1.02.3') && !isSemver('1.2.3-01')
  isSemver('v1.02', true) && !isSemver('1.2-rc', true) && semver('v1', true) == semver('1.0.0')
  [semver('1.2.3').major(), semver('1.2.3').minor(), semver('1.2.3').patch()] == [1, 2, 3]
  semver('1.10.0').isGreaterThan(semver('1.9.0')) && semver('1.0.0-rc').isLessThan(semver('1.0.0'))
  semver('1.0.0-2').isLessThan(semver('1.0.0-10')) && semver('1.0.0-9').isLessThan(semver('1.0.0-a'))
  semver('1.0.0-a').isLessThan(semver('1.0.0-a.1')) && semver('1.0.0+a').compareTo(semver('1.0.0+b')) == 0
  !format.dns1123Label().validate('a-1').hasValue() && format.dns1123Label().validate('a.b').hasValue()
  !format.dns1123Subdomain().validate('a.b').hasValue() && format.dns1035Label().validate('1a').hasValue()
  !format.dns1123LabelPrefix().validate('a-').hasValue() && !format.dns1123SubdomainPrefix().validate('a.b-').hasValue()
  !format.dns1035LabelPrefix().validate('a-').hasValue() && format.qualifiedName().validate('a/b/c').hasValue()
  !format.labelValue().validate('').hasValue() && format.uri().validate('a').hasValue()
  format.uuid().validate('1').value().size() == 1 && !format.byte().validate('YQ==').hasValue()
  !format.date().validate('2024-02-29').hasValue() && format.datetime().validate('2024-02-29').hasValue()
  format.named('labelValue').hasValue() && !format.named('email').hasValue()
errors: |
  quantity('1GB').isInteger()
  quantity('1m').asInteger() == 0
  semver('1.2').major() == 1
refused: |
  quantity('1') < quantity('2')
  quantity('1').sign() == 1
  quantity(1).isInteger()
  semver('1.0.0').isLessThan(quantity('1'))
  format.email().validate('a').hasValue()
  authorizer.path('/').check('get').allowed()

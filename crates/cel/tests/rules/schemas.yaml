name: fields
schema:
  type: object
  properties:
    plain_name: {type: integer}
    a-b.c/d: {type: integer}
    two__bars: {type: integer}
    namespace: {type: string, maxLength: 9}
    if: {type: boolean}
    absent: {type: object, properties: {inner: {type: integer}}}
    empty: {type: string, nullable: true, maxLength: 9}
    ratio: {type: number}
    port: {x-kubernetes-int-or-string: true}
    share: {x-kubernetes-int-or-string: true, maxLength: 9}
    mode: {type: string, enum: [fast, thorough]}
    wait: {type: string, format: duration}
    day: {type: string, format: date}
    moment: {type: string, format: date-time}
    blob: {type: string, format: byte, maxLength: 99}
    plus: {type: string, format: byte, maxLength: 99}
    labels: {type: object, maxProperties: 5, additionalProperties: {type: string, nullable: true, maxLength: 9}}
    anything: {x-kubernetes-preserve-unknown-fields: true}
    open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: integer}}}
    inner: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
self:
  plain_name: 1
  a-b.c/d: 2
  two__bars: 3
  namespace: web
  if: true
  empty: null
  ratio: 2
  port: 80
  share: 25%
  mode: fast
  wait: 2 days
  day: "2024-02-29"
  moment: "2024-02-29T01:00:00+01:00"
  blob: aGk=
  plus: +/8=
  labels: {app.example/name: web, a__dash__b: x, gone: null}
  anything: {a: 1}
  open: {known: 1, other: 2}
  inner: {apiVersion: v1, kind: Thing, metadata: {name: one, labels: {a: b}}}
holds: |
  self.plain_name == 1 && self.a__dash__b__dot__c__slash__d == 2 && self.two__underscores__bars == 3
  self.namespace == 'web' && self.__namespace__ == 'web' && self.__if__ && self.if
  has(self.ratio) && !has(self.absent) && !has(self.empty) && !self.?empty.hasValue()
  self.?absent.inner.orValue(4) == 4 && !has(self.?absent.inner)
  type(self.ratio) == double && self.ratio / 4.0 == 0.5
  type(self.port) == int && self.port == 80 && self.port != '80' && self.port + 1 == 81
  self.share.endsWith('%') && self.share.matches('^[0-9]+%$') && self.share != 25
  self.mode.contains('as') && self.mode + self.mode == 'fastfast'
  self.wait == duration('48h') && self.day == self.moment && self.blob == b'hi' && string(self.blob) == 'hi'
  self.labels['app.example/name'] == 'web' && 'a__dash__b' in self.labels && !('a-b' in self.labels)
  self.labels.a__dash__b == 'x' && self.labels.size() == 3 && has(self.labels.gone) && dyn(self.labels.gone) == null
  self.labels.exists(k, v, k.startsWith('app.') && v == 'web')
  self.labels.all(k, k.matches('^[a-z]'))
  self.open.known == 1 && !has(dyn(self.open).other) && size(dyn(self.open)) == 2
  self.inner.kind == 'Thing' && self.inner.apiVersion == 'v1' && self.inner.metadata.name == 'one'
  !has(self.inner.metadata.generateName) && self.inner == self.inner && self.open != null
  (has(self.absent) ? self.absent.inner : self.plain_name) == 1
errors: |
  self.absent.inner == 1
  has(self.absent.inner)
  self.empty == ''
  self.labels['nothing'] == ''
  self.port.startsWith('8')
  self.share > 1
  self.plus.size() == 2
refused: |
  self.plainName == 1
  has(self.nothing)
  self.two__bars == 3
  self.plain_name == '1'
  self.ratio == 2
  self.wait == '2 days'
  self.anything.a == 1
  self.open.other == 2
  self.inner.metadata.labels.a == 'b'
  self.open == self.absent
  self['ratio'] == 2.0
  self.all(k, true)
  self.size() > 0
  'ratio' in self
  self.plain_name.digits == 1
  self.port
---
name: lists with types
schema:
  type: object
  properties:
    atomic: {type: array, maxItems: 5, items: {type: string, maxLength: 9}}
    set: {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: string, maxLength: 9}}
    groups:
      type: array
      maxItems: 5
      items:
        type: array
        maxItems: 5
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name, port]
        items:
          type: object
          required: [name, port]
          properties: {name: {type: string, maxLength: 9}, port: {type: integer}, weight: {type: integer}}
self:
  atomic: [b, a]
  set: [a, b]
  groups:
  - [{name: a, port: 1, weight: 1}, {name: a, port: 2}]
  - [{port: 2, name: a}, {name: a, port: 1, weight: 1}]
  - [{name: a, port: 1, weight: 5}, {name: b, port: 1}]
holds: |
  self.set == self.atomic && self.atomic != self.set && self.set != ['a', 'c']
  self.set + ['c', 'a'] == ['c', 'b', 'a'] && (self.atomic + ['a']).size() == 3
  self.groups[0] == self.groups[1] && self.groups[0] != self.groups[2]
  (self.groups[0] + self.groups[2]).map(item, item.?weight.orValue(0)) == [5, 0, 0]
  self.groups[0][0] in self.groups[1] && self.groups[1].indexOf(self.groups[0][0]) == 1
  self.groups.all(group, group.all(a, group.exists_one(b, a.name == b.name && a.port == b.port)))
  self.groups[0].filter(item, has(item.weight)).all(item, item.port == 1)
  self.atomic.map(word, word + '!').exists(word, word.contains('a!'))
  self.atomic.all(i, word, self.atomic[i] == word)
  self.atomic.transformMap(i, word, word.upperAscii())[0] == 'B'
---
name: a map list whose key needs escaping, which the server then does not read
schema:
  type: array
  maxItems: 5
  x-kubernetes-list-type: map
  x-kubernetes-list-map-keys: [name, namespace]
  items:
    type: object
    required: [name, namespace]
    properties: {name: {type: string, maxLength: 9}, namespace: {type: string, maxLength: 9}}
self: [{name: a, namespace: one}, {name: a, namespace: two}]
holds: |
  self != self
  (self + self).map(item, item.namespace) == ['one', 'two']
---
name: unbounded values
schema:
  type: object
  properties:
    text: {type: string}
    names: {type: array, items: {type: string}}
    ports: {type: array, items: {type: object, required: [number], properties: {number: {type: integer}}}}
self: {text: a, names: [a], ports: [{number: 1}]}
holds: |
  self.text.matches('^[a-z]+$')
  self.names.all(name, name != '')
  self.ports.all(port, port.number > 0)
  self.text.split('/').size() == 1
refused: |
  self.names.all(name, name.matches('^[a-z]+$'))
  self.ports.all(a, self.ports.exists_one(b, a.number == b.number))
  self.text.contains(self.text)
  'port ' + string(self.ports[0].number) != ''

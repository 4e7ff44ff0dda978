# Comments   keep   their   text.
config   zones "list(string)"{
default=[ "a" ,"b" ]
}

resource web "demo:index:Server"{
		name="web-${ zones [ 0 ] }" # a name
	größe =-1 // a number
	icon="😀日本" # graphemes count as one
   
  tags={
  team="web"   # who
  "cost center" =a?b:c # why
  }
  options{ protect=! true }
}

rules = [{
port = 80
}, {
port = 443
}]
image=invoke ( "demo:index:getImage",{
names=[for i,z in zones:z if i>0]
byName={for z in zones:z=>z ...}
})
ids = pool [ * ] . id
empty={ }
script = <<-EOT
      text   stays,  ${ a+b }  does not
  %{ if on ~}a%{ endif }
    EOT
oddities = [for x in (xs) : "${ {a=-1} }" if [x]]
cell = rows . 0 . 1

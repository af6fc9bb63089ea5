<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>{{ declarations|xml }}</declaration>
{%- for template in templates %}
  <template>
    <name>{{ template.name }}</name>
    {%- if !template.parameter.is_empty() %}
    <parameter>{{ template.parameter|xml }}</parameter>
    {%- endif %}
    {%- if !template.declarations.is_empty() %}
    <declaration>{{ template.declarations|xml }}</declaration>
    {%- endif %}
    {%- for location in template.locations %}
    <location id="{{ location.id }}" x="{{ location.at.x }}" y="{{ location.at.y }}">
      <name x="{{ location.at.x + 16 }}" y="{{ location.at.y - 40 }}">{{ location.name }}</name>
      {%- if !location.invariant.is_empty() %}
      <label kind="invariant" x="{{ location.at.x + 16 }}" y="{{ location.at.y - 20 }}">{{ location.invariant|xml }}</label>
      {%- endif %}
      {%- if !location.mark.is_empty() %}
      <{{ location.mark }}/>
      {%- endif %}
    </location>
    {%- endfor %}
    <init ref="{{ template.locations[0].id }}"/>
    {%- for edge in template.edges %}
    <transition>
      <source ref="{{ template.locations[edge.from].id }}"/>
      <target ref="{{ template.locations[edge.to].id }}"/>
      {%- for label in edge.labels %}
      <label kind="{{ label.kind }}" x="{{ label.at.x }}" y="{{ label.at.y }}">{{ label.text|xml }}</label>
      {%- endfor %}
      {%- for nail in edge.nails %}
      <nail x="{{ nail.x }}" y="{{ nail.y }}"/>
      {%- endfor %}
    </transition>
    {%- endfor %}
  </template>
{%- endfor %}
  <system>
    {%- for timer in timers %}{{ timer.name }} = Timer({{ timer.value }});
{% endfor -%}
system {{ processes.join(", ") }};</system>
  <queries>
{%- for query in queries %}
    <query>
      <formula>{{ query.value|xml }}</formula>
      <comment>{{ query.name|xml }}</comment>
    </query>
{%- endfor %}
  </queries>
</nta>

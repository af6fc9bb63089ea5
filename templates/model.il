/* {{ name }}, translated by umlcheck. Change the model, not this file.
 * {{ time_unit }}
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

{{ program }} {
  /* Names for numbers, which Runtime sets once */
{%- for constant in constants %}
  var {{ constant.value }} {{ constant.name }};
{%- endfor %}
{% for buffer in buffers %}
  buffer int {{ buffer.name }} size = {{ buffer.value }};
{%- endfor %}
{%- for group in variables %}
  /* {{ group.title }} */
{%- for line in group.lines %}
  {{ line }}
{%- endfor %}
{%- endfor %}
{% for def in defs %}
  define {{ def.name }} = {{ def.value }};
{%- endfor %}
{% for process in processes %}
  process {{ process.name }} {
    stateset {{ process.states.join(", ") }};
    to {{ process.states[0] }}: {
{%- if process.name == self::RUNTIME %}
{%- for constant in constant_values %}
      {{ constant.name }} = {{ constant.value }};
{%- endfor %}
{%- endif %}
{%- for statement in process.initial %}
      {{ statement }};
{%- endfor %}{% if process.initial.is_empty() && process.name != self::RUNTIME %} {% else %}
    {% endif %}}
{%- for transition in process.transitions %}
{%- for comment in transition.comments %}
    /* {{ comment }} */
{%- endfor %}
    from {{ process.states[transition.from] }} to {{ process.states[transition.to] }}:
      {{ transition.clauses }}{ {%- for statement in transition.statements %} {{ statement }};{% endfor %} }
{%- endfor %}
{%- if !process.props.is_empty() %}
    prop {
{%- for prop in process.props %}
      {{ prop.name }}: {{ prop.value }};
{%- endfor %}
    }
{%- endif %}
  }
{% endfor %}
  main { {{ process_names.join(" || ") }} }

  prop {
{%- for prop in props %}
    {{ prop }};
{%- endfor %}
  }
}
{% for property in properties %}
/* {{ property.title }} */
{%- for line in property.lines %}
/* {{ line }} */
{%- endfor %}
{%- endfor %}

/* {{ name }}, translated by umlcheck. Change the model, not this file.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

{{ program }} {
{%- for constant in constants %}
  const {{ constant.name }} = {{ constant.value }};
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
    to {{ process.states[0] }}: { {%- for statement in process.initial %} {{ statement }};{% endfor %} }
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
  main { {% for process in processes %}{{ process.name }}{% if !loop.last %} || {% endif %}{% endfor %} }

  prop {
{%- for process in processes %}{% for prop in process.props %}
    {{ process.name }}.{{ prop.name }};
{%- endfor %}{% endfor %}
{%- for prop in props %}
    {{ prop.name }}: {{ prop.value }};
{%- endfor %}
  }

  ctl {
{%- for property in properties %}
    /* {{ property.title }} */
{%- for line in property.lines %}
    {{ line }}
{%- endfor %}
{%- endfor %}
  }
}
